# From the top of the checkout: docker build -f k8s/Dockerfile -t drover:0.1.0 .
FROM eclipse-temurin:17-jdk AS build
# Node.js, for the console.
COPY --from=node:22-bookworm-slim /usr/local /usr/local
WORKDIR /source
COPY . .
RUN ./mvnw --batch-mode '-P!lint' -Dmaven.test.skip=true package
RUN mkdir /opt/drover && tar -xzf target/drover-*.tar.gz --strip-components=1 -C /opt/drover

FROM eclipse-temurin:17-jre
COPY --from=build /opt/drover /opt/drover
RUN /opt/drover/bin/warm-up && install -d -o 10001 -g 10001 /var/lib/drover /srv/files
ENV DROVER_DATA_DIR=/var/lib/drover
ENV DROVER_FILES_DIR=/srv/files
ENV DROVER_EXTENSIONS_DIR=/opt/drover/extensions
ENV DROVER_CERTIFICATES_DIR=/certificates
ENV QUARKUS_HTTP_HOST=0.0.0.0
ENV QUARKUS_LOG_CONSOLE_JSON_ENABLED=true
ENV JAVA_OPTS=-XX:MaxRAMPercentage=50
ENV LC_ALL=C.UTF-8
USER 10001:10001
EXPOSE 8080
# Temurin's script adds the authorities in /certificates to Java's, if USE_SYSTEM_CA_CERTS is set.
ENTRYPOINT ["/__cacert_entrypoint.sh", "/opt/drover/bin/drover"]
CMD ["serve"]
