"""The product's settings, in a scratch folder and deaf to the developer's own environment."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("PNFS_")] + ["REDIS_URL"]:
    os.environ.pop(name, None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["PNFS_DATA_DIR"] = tempfile.mkdtemp(prefix="pnfs-test-")
os.environ["PNFS_ALLOWED_NETWORKS"] = "127.0.2.0/24"
os.environ["PNFS_HOST_DELAY"] = "0"
os.environ["PNFS_EMBEDDINGS"] = "off"  # the `with_model` fixture turns them on
atexit.register(shutil.rmtree, os.environ["PNFS_DATA_DIR"], ignore_errors=True)

from pnfs.settings import *  # noqa: E402, F403
from pnfs.settings import DATABASES, PNFS_DATA_DIR  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # On disk, so that threads lock it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": PNFS_DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
