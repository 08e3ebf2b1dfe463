# Two nodes behind a proxy, with PostgreSQL and Redis. docs/deployment.md says how to start it.
x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    HEARTS_DATABASE_URL: ${HEARTS_DATABASE_URL:-postgresql://hearts@postgres/hearts}
    # Not in the URL, where some characters would need quoting.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    HEARTS_REDIS_URL: ${HEARTS_REDIS_URL:-redis://redis:6379/0}
    HEARTS_SECRET_KEY: ${HEARTS_SECRET_KEY:?set it in .env}
    # The nodes publish no port, so only the proxy can reach them.
    HEARTS_TRUSTED_PROXIES: ${HEARTS_TRUSTED_PROXIES:-*}
    # Passed on from .env or the shell, if set there.
    HEARTS_ACCESS_TOKEN_SECONDS:
    HEARTS_ALLOWED_ORIGINS:
    HEARTS_BASE_PATH:
    HEARTS_BLOCKED_WORDS_FILE:
    HEARTS_EMBED_ORIGINS:
    HEARTS_IDLE_MATCH_SECONDS:
    HEARTS_INVITATION_SECONDS:
    HEARTS_LOG_LEVEL:
    HEARTS_OPERATOR_KEY:
    HEARTS_PORTAL_AUDIENCE:
    HEARTS_PORTAL_ISSUER:
    HEARTS_PORTAL_JWKS_URL:
    HEARTS_PORTAL_SECRET:
    HEARTS_QUICK_WAIT_SECONDS:
    HEARTS_RATE_LIMITS:
    HEARTS_REGISTRATION:
    HEARTS_TIMEZONE:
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
      - "443:443/udp"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - node-1
      - node-2

networks:
  default:
    # Without IPv6 inside, Docker relays every IPv6 player from one address, with one set of limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: ${IPV6_SUBNET:-fd68:6561:7274::/64}

volumes:
  postgres:
  certificates:
