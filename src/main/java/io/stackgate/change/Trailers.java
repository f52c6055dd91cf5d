package io.stackgate.change;

/** The trailers of the service's commits that it reads back. */
public final class Trailers {
    public static final String OPERATION = "Operation";
    public static final String CALLER = "Requested-By";
    public static final String CHANGE = "Change";
    public static final String SOURCE_ENVIRONMENT = "Source-Environment";
    public static final String SOURCE_REVISION = "Source-Revision";
    public static final String SOURCE_DESIRED_REVISION = "Source-Desired-Revision";
    public static final String FILES = "Files";
    public static final String REPROJECTED = "Reprojected";
    public static final String ROLLBACK_TO = "Rollback-To";

    private Trailers() {}
}
