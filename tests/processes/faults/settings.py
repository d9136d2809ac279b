from pnfs.settings import *  # noqa: F403
from pnfs.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.processes.faults"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
