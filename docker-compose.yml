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

x-worker: &worker
  <<: *pnfs
  depends_on: *after-migrations
  # A tenth of the usual share, when the processors are busy: niceness counts only within a container.
  cpu_shares: 100
  healthcheck:
    test: [CMD-SHELL, "celery -A pnfs inspect ping --destination celery@$$(hostname) --timeout 10"]
    interval: 2m
    timeout: 1m

services:
  web:
    <<: *pnfs
    command: pnfs serve --host 0.0.0.0 --processes ${PNFS_WEB_PROCESSES:-2}
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 2m

  # More of the first two can run at once. Only one worker groups at a time.
  fetching:
    <<: *worker
    command: celery -A pnfs worker --queues fetching --concurrency 1 --loglevel warning

  analysis:
    <<: *worker
    command: celery -A pnfs worker --queues analysis --concurrency 1 --loglevel warning

  grouping:
    <<: *worker
    command: celery -A pnfs worker --queues grouping --concurrency 1 --loglevel warning

  beat:
    <<: *pnfs
    command: celery -A pnfs beat --loglevel warning
    depends_on: *after-migrations

  postgres:
    image: postgres:17
    restart: unless-stopped
    # Enough for four web processes at their busiest.
    command: [postgres, -c, max_connections=300]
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
    # It holds only wake-up calls and counts of requests, so nothing in it needs saving.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
