# Start it with:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
#   docker compose up
# The PNFS_ settings below go in .env too.

x-pnfs: &pnfs
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://pnfs:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/pnfs
    REDIS_URL: redis://redis:6379/0
    # Only the host's loopback reaches the web port, and it arrives from Docker's gateway.
    PNFS_PROXY_ADDRESS: "*"
    PNFS_URL: ${PNFS_URL:-}
    PNFS_SIGNUP: ${PNFS_SIGNUP:-}
    PNFS_ALLOWED_NETWORKS: ${PNFS_ALLOWED_NETWORKS:-}
    PNFS_HOST_DELAY: ${PNFS_HOST_DELAY:-}
    PNFS_KEEP_DAYS: ${PNFS_KEEP_DAYS:-}
    PNFS_EMBEDDINGS: ${PNFS_EMBEDDINGS:-}
    PNFS_METRICS_TOKEN: ${PNFS_METRICS_TOKEN:-}
    PNFS_MAIL_URL: ${PNFS_MAIL_URL:-}
    PNFS_MAIL_FROM: ${PNFS_MAIL_FROM:-}
    PNFS_OIDC_ISSUER: ${PNFS_OIDC_ISSUER:-}
    PNFS_OIDC_CLIENT_ID: ${PNFS_OIDC_CLIENT_ID:-}
    PNFS_OIDC_CLIENT_SECRET: ${PNFS_OIDC_CLIENT_SECRET:-}
    PNFS_OIDC_NAME: ${PNFS_OIDC_NAME:-}
  volumes:
    - data:/data

x-after-migrations: &after-migrations
  web:
    condition: service_healthy
  redis:
    condition: service_healthy

services:
  web:
    <<: *pnfs
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 2m

  worker:
    <<: *pnfs
    command: celery -A pnfs worker --concurrency 2 --loglevel warning
    depends_on: *after-migrations
    healthcheck:
      test: [CMD-SHELL, "celery -A pnfs inspect ping --destination celery@$$(hostname) --timeout 10"]
      interval: 1m
      timeout: 30s

  beat:
    <<: *pnfs
    command: celery -A pnfs beat --loglevel warning
    depends_on: *after-migrations

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pnfs
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pnfs]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only wake-up calls, so nothing in it needs saving.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
