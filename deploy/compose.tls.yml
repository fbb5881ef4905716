# Adds Caddy in front of the API, with a certificate for DOMAIN. docs/operating.md has the steps.
services:
  api:
    environment:
      TIRADA_PUBLIC_URL: https://${DOMAIN:?set it in .env, to the name that points to this machine}
      TIRADA_TRUSTED_PROXIES: 172.30.26.2
    ports: !reset []

  caddy:
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN:?set it in .env, to the name that points to this machine}
      UPSTREAM: api:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front:
        ipv4_address: 172.30.26.2
    depends_on:
      api:
        condition: service_healthy
    restart: unless-stopped
    logging:
      driver: local

networks:
  front:
    ipam:
      config:
        # Other containers get addresses from the upper half, so none can take the trusted one.
        - subnet: 172.30.26.0/24
          ip_range: 172.30.26.128/25
          gateway: 172.30.26.1

volumes:
  certificates:
