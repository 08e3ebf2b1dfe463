# Two nodes behind a proxy, with PostgreSQL and Redis. docs/deployment.md says how to start it.
x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    HEARTS_DATABASE_URL: postgresql://hearts:${POSTGRES_PASSWORD:?set it in .env}@postgres/hearts
    HEARTS_REDIS_URL: redis://redis:6379/0
    HEARTS_SECRET_KEY: ${HEARTS_SECRET_KEY:?set it in .env}
    # The nodes publish no port, so only the proxy can reach them.
    HEARTS_TRUSTED_PROXIES: "*"
  ulimits:
    nofile: 65536
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  node-1: *node
  node-2: *node

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: hearts
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "hearts"]
      interval: 3s
      retries: 20

  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SITE: ${SITE:-:8000}
    ports:
      - "8000:8000"
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - node-1
      - node-2

volumes:
  postgres:
  certificates:
