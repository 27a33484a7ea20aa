# Two replicas behind nginx, on http://localhost:8080:  docker compose -f deploy/compose.yaml up --build
name: wordrack

x-replica: &replica
  build: ..
  restart: unless-stopped
  read_only: true
  volumes:
    - /tmp  # batch bodies wait here, so it is on disk
  cap_drop: [ALL]
  stop_grace_period: 35s
  environment:
    WORDRACK_WORKERS: ${WORDRACK_WORKERS:-2}
    WORDRACK_API_KEYS: ${WORDRACK_API_KEYS:-}
    WORDRACK_CORS_ORIGINS: ${WORDRACK_CORS_ORIGINS:-}

services:
  wordrack1: *replica
  wordrack2: *replica
  front:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports:
      - "127.0.0.1:8080:8080"  # drop the address to publish it
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      wordrack1: {condition: service_healthy}
      wordrack2: {condition: service_healthy}
