package io.stackgate.model.driver;

/** The third-party charts that one project may use. */
public interface AllowedCharts {
    /** One version as {@code helm package} made it. The repository is an oci, https or http URL. */
    byte[] archive(String repository, String name, String version);
}
