# Tablée behind Caddy. Settings go in .env, beside this file: see example.env.

name: tablee

x-service: &service
  restart: unless-stopped
  networks: [inside]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 1m, max-file: "2" }

x-tablee: &tablee
  <<: *service
  build:
    context: ../..
    dockerfile: deploy/container/Containerfile
  environment:
    TABLEE_PUBLIC_URL: ${TABLEE_URL:?give the public address in .env, as example.env shows}
    TABLEE_SPACES: ${TABLEE_SPACES:-invited}
    TABLEE_QUOTA: ${TABLEE_QUOTA:-}
    TABLEE_METRICS_TOKEN: ${TABLEE_METRICS_TOKEN:-}
    # The password chooses the database, so that a forgotten profile never opens an empty SQLite.
    TABLEE_DATABASE: ${POSTGRES_PASSWORD:+postgresql://tablee@postgres/tablee}
    TABLEE_REDIS: ${POSTGRES_PASSWORD:+redis://redis}
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
  depends_on:
    postgres: { condition: service_healthy, required: false }
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # On its way out, it finishes an erasure and makes the day's backup.
  stop_grace_period: 2m

services:
  caddy:
    <<: *service
    image: caddy:2
    environment:
      TABLEE_URL: ${TABLEE_URL}
      TABLEE_SERVERS: tablee:8642${POSTGRES_PASSWORD:+ tablee-2:8642}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    networks: [outside, inside]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  tablee:
    <<: *tablee
    volumes: ["data:/var/lib/tablee"]

  tablee-2:
    <<: *tablee
    profiles: [cluster]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    <<: *service
    profiles: [cluster]
    image: postgres:17
    # An error is logged without the row or the statement behind it.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which it does not answer while it is being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tablee]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    profiles: [cluster]
    image: redis:7
    command: [redis-server, --save, ""]

networks:
  outside:
    # Without it, Docker gives all IPv6 clients one address, and so one share of the limits.
    enable_ipv6: true
  inside:
    internal: true

volumes:
  certificates:
  data:
  postgres:
