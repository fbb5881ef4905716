# Gives the Valkey of docker-compose.yml two replicas, and three sentinels that promote one when it fails.
# docs/reference/replication.md has the steps. Addresses are fixed because a stopped container's name no longer resolves,
# and a sentinel that is stuck looking it up promotes nobody.

x-secret: &password ${VALKEY_PASSWORD:?set it in .env, to letters and digits}

x-tirada: &tirada
  TIRADA_REDIS_URL: redis+sentinel://:${VALKEY_PASSWORD:?}@172.30.27.21:26379,172.30.27.22:26379,172.30.27.23:26379/tirada
  TIRADA_REDIS_REPLICAS: "1"

x-peers: &peers
  REDISCLI_AUTH: *password
  SERVERS: 172.30.27.11 172.30.27.12 172.30.27.13
  SENTINELS: 172.30.27.21 172.30.27.22 172.30.27.23

x-script: &script ./deploy/replicated-server.sh:/replicated-server.sh:ro

x-node: &node
  image: valkey/valkey:9.1-alpine
  user: valkey
  restart: unless-stopped
  stop_grace_period: 30s
  logging:
    driver: local

x-server: &server
  <<: *node
  init: true
  command: [
    sh, /replicated-server.sh,
    --port, "6379",
    --requirepass, *password,
    --masterauth, *password,
    --appendonly, "yes",
    --appendfsync, always,
    --maxmemory-policy, noeviction,
    --save, "",
    --min-replicas-to-write, "1",
    --repl-diskless-sync-delay, "0",
    --repl-backlog-size, 64mb,
  ]
  healthcheck:
    test: [CMD, valkey-cli, -e, -p, "6379", ping]
    interval: 5s
    timeout: 5s
    start_period: 5m

x-sentinel: &sentinel
  <<: *node
  # A sentinel records what it learns in node.conf. FIRST_ROLE is only what that file starts as.
  command: [
    sh, -c, 'test -s node.conf || echo "$$FIRST_ROLE" > node.conf; exec valkey-server node.conf "$$@"', sentinel,
    --port, "26379",
    --requirepass, *password,
    --sentinel,
  ]
  environment:
    REDISCLI_AUTH: *password
    FIRST_ROLE: |
      sentinel monitor tirada 172.30.27.11 6379 2
      sentinel auth-pass tirada ${VALKEY_PASSWORD:?}
      sentinel down-after-milliseconds tirada 5000
      sentinel failover-timeout tirada 10000
  healthcheck:
    test: [CMD, valkey-cli, -e, -p, "26379", sentinel, ckquorum, tirada]
    interval: 5s
    timeout: 5s
    start_period: 30s

services:
  api:
    environment: *tirada
  worker:
    environment: *tirada

  # The first primary. It keeps the volume, and so the data, that it had without this file.
  valkey:
    <<: *server
    environment: {<<: *peers, SELF: 172.30.27.11}
    volumes: [*script]
    networks: {storage: {ipv4_address: 172.30.27.11}}
  valkey-2:
    <<: *server
    environment: {<<: *peers, SELF: 172.30.27.12}
    volumes: [*script, "data-2:/data"]
    networks: {storage: {ipv4_address: 172.30.27.12}}
  valkey-3:
    <<: *server
    environment: {<<: *peers, SELF: 172.30.27.13}
    volumes: [*script, "data-3:/data"]
    networks: {storage: {ipv4_address: 172.30.27.13}}

  sentinel-1:
    <<: *sentinel
    volumes: ["sentinel-1:/data"]
    networks: {storage: {ipv4_address: 172.30.27.21}}
  sentinel-2:
    <<: *sentinel
    volumes: ["sentinel-2:/data"]
    networks: {storage: {ipv4_address: 172.30.27.22}}
  sentinel-3:
    <<: *sentinel
    volumes: ["sentinel-3:/data"]
    networks: {storage: {ipv4_address: 172.30.27.23}}

networks:
  storage:
    ipam:
      config:
        # Other containers get addresses from the upper half, so none can take that of a node that is down.
        - subnet: 172.30.27.0/24
          ip_range: 172.30.27.128/25

volumes:
  data-2:
  data-3:
  sentinel-1:
  sentinel-2:
  sentinel-3:
