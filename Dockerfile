# Each image can be replaced by a mirror's, or pinned by its digest, with --build-arg.
ARG MAVEN_IMAGE=maven:3.9-eclipse-temurin-17
ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2
ARG JAVA_IMAGE=eclipse-temurin:17-jre-noble

FROM ${MAVEN_IMAGE} AS build
WORKDIR /source
COPY pom.xml ./
COPY .mvn .mvn
COPY examples examples
COPY src/main src/main
RUN mvn --batch-mode --no-transfer-progress -Dmaven.test.skip package

# The same builds that the tests run against. All are linked statically.
FROM ${MICROMAMBA_IMAGE} AS programs
ARG HELM_VERSION=4.2.0
ARG KUBECTL_VERSION=1.34.3
ARG KUSTOMIZE_VERSION=5.8.1
RUN micromamba install --yes --name base --override-channels --channel conda-forge \
      kubernetes-helm=${HELM_VERSION} kubernetes-client=${KUBECTL_VERSION} kustomize=${KUSTOMIZE_VERSION}

FROM ${JAVA_IMAGE}
# tini reaps what the drivers' programs leave behind.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends curl tini \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 stackgate \
 && useradd --uid 10001 --gid 10001 --home-dir /var/lib/stackgate --no-create-home stackgate \
 && install --directory --owner 10001 --group 10001 --mode 700 /var/lib/stackgate
COPY --from=programs /opt/conda/bin/helm /opt/conda/bin/kubectl /opt/conda/bin/kustomize /usr/local/bin/
COPY --from=build /source/target/stackgate.jar /opt/stackgate/stackgate.jar
COPY bin/stackgate /opt/stackgate/stackgate
RUN ln -s /opt/stackgate/stackgate /usr/local/bin/stackgate

ENV SERVER_ADDRESS=0.0.0.0
ENV STACKGATE_DATA_DIR=/var/lib/stackgate
# The command line keeps its cache out of the data volume.
ENV XDG_CACHE_HOME=/tmp
ENV SPRING_CONFIG_ADDITIONAL_LOCATION=optional:file:/etc/stackgate/config/
ENV LOGGING_STRUCTURED_FORMAT_CONSOLE=ecs

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /opt/stackgate
VOLUME /var/lib/stackgate
EXPOSE 8080
HEALTHCHECK --start-period=60s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/actuator/health/readiness"]
# Half of the memory is left to the JVM itself, and to Helm and the drivers' programs.
ENTRYPOINT ["tini", "--", "java", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "-jar", "stackgate.jar"]
