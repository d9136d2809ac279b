"""Django settings. Every environment variable is optional; docs/operators/settings.md lists them."""

import warnings
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from platformdirs import user_data_path

from pnfs.environment import (
    days_to_keep,
    folder_with,
    issuer,
    long_secret,
    model_source,
    networks,
    one_of,
    origin,
    seconds,
    secret_key,
    setting,
    url_with_scheme,
)

PNFS_DATA_DIR = setting("PNFS_DATA_DIR", Path, user_data_path("pnfs"), "a folder").expanduser().resolve()
PNFS_URL = setting("PNFS_URL", origin, "", "an address with no path, such as https://news.example.org")
PNFS_SIGNUP = setting(
    "PNFS_SIGNUP",
    one_of("open", "invite", "closed"),
    "invite" if PNFS_URL else "open",
    "open, invite or closed",
)
PNFS_ALLOWED_NETWORKS = setting(
    "PNFS_ALLOWED_NETWORKS",
    networks,
    networks(""),
    "a comma-separated list of networks, such as 192.168.1.0/24",
)
PNFS_HOST_DELAY = setting("PNFS_HOST_DELAY", seconds, 1.0, "a number of seconds from 0 to 3600")
PNFS_PROXY_ADDRESS = setting("PNFS_PROXY_ADDRESS", str, "127.0.0.1", "")
PNFS_HOWNET_DIR = setting(
    "PNFS_HOWNET_DIR",
    folder_with("glossary.txt", "WHOLE.DAT"),
    None,
    "a folder with glossary.txt and WHOLE.DAT",
)
PNFS_EMBEDDINGS = setting(
    "PNFS_EMBEDDINGS",
    model_source,
    "on",
    "on, cached, off, or a folder with tokenizer.json and onnx/model_quantized.onnx",
)
PNFS_WINDOW_DAYS = 4
PNFS_KEEP_DAYS = setting("PNFS_KEEP_DAYS", days_to_keep, 30, "a number of days from 5 up, or 0 for ever")
PNFS_METRICS_TOKEN = setting("PNFS_METRICS_TOKEN", long_secret, "", "at least 16 characters long")
PNFS_DEMO = setting("PNFS_DEMO", bool, False, "")  # set by `pnfs demo`

PNFS_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY = secret_key(PNFS_DATA_DIR)
DEBUG = False

INSTALLED_APPS = [
    "pnfs",
    "web",
    "pipeline",
    "recommender",
    "stories",
    "watching",
    "reading",
    "summarizer",
    "aggregator",
    "accounts",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
ROOT_URLCONF = "pnfs.urls"
WSGI_APPLICATION = "pnfs.wsgi.application"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "web.middleware.protective_headers",
    "web.middleware.health_check",
    "web.middleware.timed",
    "web.middleware.after_a_restore",
    "web.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "web.middleware.Authentication",
    "web.middleware.SignInRequired",
    "web.middleware.readers_time_zone",
    "web.middleware.GoneMeanwhile",
    "web.middleware.comings_and_goings",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

# A wheel carries templates and static files inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
PNFS_TEMPLATES = _assets / "templates"
# It has the files of the API's page. As an installed app, it would take 14 MB in every worker too.
_ninja = Path(str(distribution("django-ninja").locate_file("ninja")))
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PNFS_TEMPLATES, _ninja / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "web.templatetags.cards",
                "web.templatetags.fixed",
                "web.templatetags.news",
                "web.templatetags.reasons",
                "web.templatetags.sources",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "web.context.site",
            ],
        },
    }
]
FILE_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024  # a larger upload waits on disk
FORM_RENDERER = "web.forms.renderer.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static", _ninja / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

_database_url = setting(
    "DATABASE_URL", url_with_scheme("postgres", "postgresql"), "", "like postgres://user:password@host/name"
)
_sqlite: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": PNFS_DATA_DIR / "pnfs.sqlite3",
    # Only a transaction that takes the write lock at its start can wait for it.
    "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"},
}
DATABASES = {"default": Env.db_url_config(_database_url) if _database_url else _sqlite}
DATABASES["default"] |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = setting("REDIS_URL", url_with_scheme("redis", "rediss"), "", "like redis://host:6379/0")
if REDIS_URL and not _database_url:
    raise ImproperlyConfigured(
        "REDIS_URL needs DATABASE_URL too: Celery workers share a PostgreSQL database."
    )
if REDIS_URL:  # so that several web processes share their counts of requests
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": "pnfs",
            "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
        }
    }

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Cookies ignore ports, and the demo may run beside the real site.
SESSION_COOKIE_NAME = "pnfs_demo" if PNFS_DEMO else "sessionid"
SESSION_COOKIE_AGE = 90 * 24 * 3600

PNFS_OIDC_ISSUER = setting("PNFS_OIDC_ISSUER", issuer, "", "an https address, or an http one on loopback")
PNFS_OIDC_NAME = setting("PNFS_OIDC_NAME", str, urlsplit(PNFS_OIDC_ISSUER).hostname or "", "")
_oidc = {part: setting(f"PNFS_OIDC_{part}", str, "", "") for part in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")}
if PNFS_OIDC_NAME or any(_oidc.values()):
    if _missing := [f"PNFS_OIDC_{part}" for part, value in _oidc.items() if not value]:
        raise ImproperlyConfigured(f"OpenID Connect sign-in needs {' and '.join(_missing)} too.")
    INSTALLED_APPS += [
        f"allauth{app}"
        for app in ("", ".account", ".socialaccount", ".socialaccount.providers.openid_connect")
    ]
    MIDDLEWARE.append("allauth.account.middleware.AccountMiddleware")
    SOCIALACCOUNT_ADAPTER = "web.oidc.adapter.Adapter"
    _client = {
        "provider_id": "oidc",
        "client_id": _oidc["CLIENT_ID"],
        "secret": _oidc["CLIENT_SECRET"],
        "settings": {"server_url": PNFS_OIDC_ISSUER, "oauth_pkce_enabled": True},
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_client]}}

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PNFS_URL:
    _host = urlsplit(PNFS_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PNFS_URL]
if PNFS_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_SSL_REDIRECT, SECURE_REDIRECT_EXEMPT = True, ["^healthz$"]
    # HSTS for subdomains, and preloading, would bind the operator's other sites. That is theirs to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

PNFS_MAIL_URL = setting(
    "PNFS_MAIL_URL",
    url_with_scheme("smtp", "smtp+tls", "smtp+ssl"),
    "",
    "like smtp+tls://user:password@host:587",
)
if PNFS_MAIL_URL:
    globals().update(Env.email_url_config(PNFS_MAIL_URL))
PNFS_MAIL_TICK = 60  # seconds between looks for briefings that are due
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = setting("PNFS_MAIL_FROM", str, f"pnfs@{urlsplit(PNFS_URL).hostname or 'localhost'}", "")

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "pnfs.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Warnings from these name addresses, which can hold a secret or show what someone reads.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "django.server": {"handlers": ["stderr"], "level": "INFO", "propagate": False},  # runserver's
        "trafilatura": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}
# trafilatura probes for SOCKS support on import, for a downloader that PNFS does not use.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
