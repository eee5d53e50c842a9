# Trino with the plugin, sample data, the views, and Superset with a dashboard for each source. See docs/install.md.
name: trino-retention

x-trino-build: &trino-build
  context: ..
  dockerfile: docker/Dockerfile

services:
  trino:
    build: *trino-build
    # the image gives its heap 80% of this, and otherwise of the machine's memory
    mem_limit: 4g
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ./demo/hive.properties:/etc/trino/catalog/hive.properties:ro
      - ./demo/iceberg.properties:/etc/trino/catalog/iceberg.properties:ro
      # the tables, and the declared sources
      - tables:/data/trino
    healthcheck:
      # the image's own health check times out before a slow machine has started Trino
      start_period: 5m

  sample:
    build: *trino-build
    command: [/demo/install.sh, "trino:8080", /usr/share/trino-retention, /data/trino]
    volumes:
      - ./demo:/demo:ro
      - dashboards:/data/trino
    healthcheck:
      disable: true
    depends_on:
      trino:
        condition: service_healthy

  superset:
    build: superset
    environment:
      SUPERSET_SECRET_KEY: ${SUPERSET_SECRET_KEY:?choose a long random text}
      SUPERSET_ADMIN_PASSWORD: ${SUPERSET_ADMIN_PASSWORD:?choose a password for the user admin}
      # inside the container's own network; the port below is what reaches this machine
      SUPERSET_ADDRESS: 0.0.0.0:8088
      TRINO_ADDRESS: trino:8080
    ports:
      - 127.0.0.1:8088:8088
    volumes:
      - superset:/app/superset_home
      - dashboards:/dashboards:ro
    depends_on:
      sample:
        condition: service_completed_successfully

volumes:
  tables:
  dashboards:
  superset:
