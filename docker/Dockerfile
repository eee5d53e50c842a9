# From the root of the checkout: docker build --file docker/Dockerfile --tag trino-retention .
ARG TRINO_VERSION=483

FROM eclipse-temurin:25-jdk AS build
WORKDIR /source
COPY . .
RUN ./mvnw --batch-mode package -Dmaven.test.skip -pl trino-retention-plugin,retention-cli -am
RUN jar --extract --file trino-retention-plugin/target/trino-retention-plugin-*.zip --dir /plugin

FROM trinodb/trino:${TRINO_VERSION}
COPY --from=build --chown=trino:trino /plugin/*/*.jar /usr/lib/trino/plugin/retention/
COPY --from=build --chown=trino:trino /source/retention-cli/target/*.jar /usr/share/trino-retention/dashboard/
COPY --from=build --chown=trino:trino /source/retention-cli/target/dependency /usr/share/trino-retention/dashboard/
COPY --chown=trino:trino etc/catalog/retention.properties /etc/trino/catalog/
COPY --chown=trino:trino etc/config.properties /usr/share/trino-retention/
COPY --chown=trino:trino views /usr/share/trino-retention/views/
COPY --chown=trino:trino upgrade /usr/share/trino-retention/upgrade/
COPY --chown=trino:trino bin/refresh /usr/share/trino-retention/bin/
RUN (echo && cat /usr/share/trino-retention/config.properties) >>/etc/trino/config.properties
# Declared sources are in /data/trino/retention
VOLUME /data/trino
