# The API, its workers and a durable Valkey. docs/operating.md has the steps.
# The two secrets have no default. Put them, and any other TIRADA_* setting, in .env beside this file.
name: tirada

x-tirada: &tirada
  build:
    context: .
    dockerfile: deploy/Dockerfile
  env_file:
    - path: .env
      required: false
  depends_on:
    valkey:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 20s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local

x-redis-url: &redis-url redis://:${VALKEY_PASSWORD:?set it in .env, to letters and digits}@valkey:6379

services:
  api:
    <<: *tirada
    command: [tirada, api, --host, 0.0.0.0, --port, "8000"]
    environment:
      TIRADA_REDIS_URL: *redis-url
      TIRADA_ADMIN_KEY: ${TIRADA_ADMIN_KEY:?set it in .env, to a long secret}
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    networks: [front, storage]
    healthcheck:
      test: [CMD, tirada, health, api, --port, "8000"]
      interval: 15s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *tirada
    command: [tirada, worker]
    environment:
      TIRADA_REDIS_URL: *redis-url
    networks: [outside, storage]
    deploy:
      replicas: ${WORKERS:-2}
    healthcheck:
      test: [CMD, tirada, health, worker]
      interval: 30s
      timeout: 10s
      start_period: 30s

  # Only with the profile `discord`. docs/guides/discord.md has the steps.
  discord:
    <<: *tirada
    profiles: [discord]
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args:
        EXTRAS: "[discord]"
    command: [tirada, discord]
    env_file: []  # It is a client, so it gets neither the admin key nor the storage's password.
    environment:
      TIRADA_URL: http://api:8000
      TIRADA_TOKEN: ${BOT_ACCOUNT_TOKEN:-}
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
    depends_on:
      api:
        condition: service_healthy
    networks: [front]

  valkey:
    image: valkey/valkey:9.1-alpine
    user: valkey
    command:
      - sh
      - -c
      - |
        test ! -e node.conf && exec valkey-server "$$@"
        echo "This volume is one of three copies, and may be behind. Put deploy/compose.replicated.yml in COMPOSE_FILE."
        exit 1
      - server
      - --port
      - "6379"
      - --requirepass
      - ${VALKEY_PASSWORD:?set it in .env, to letters and digits}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?set it in .env, to letters and digits}
    volumes: ["data:/data"]
    networks: [storage]
    restart: unless-stopped
    stop_grace_period: 30s
    logging: *logging
    healthcheck:
      test: [CMD, valkey-cli, -e, -p, "6379", ping]
      interval: 5s
      timeout: 5s
      start_period: 5m

networks:
  front:
  # The workers' way out, for webhooks.
  outside:
  storage:
    internal: true

volumes:
  data:
