package io.stackgate.workflow.write.proof;

import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.WriteBlackout;
import org.jspecify.annotations.Nullable;

/** The trailers of the service's commits that it reads back. */
public final class Trailers {
    public static final String OPERATION = "Operation";
    public static final String PARTITION = "Partition";
    public static final String CHANGE = "Change";
    public static final String SOURCE_ENVIRONMENT = "Source-Environment";
    public static final String SOURCE_REVISION = "Source-Revision";
    public static final String SOURCE_DESIRED_REVISION = "Source-Desired-Revision";

    public static final String SPECIFICATION_REVISION = "Specification-Revision";
    public static final String UNPROVEN = "Unproven";
    public static final String UNPROVEN_COUNT = "Unproven-Count";
    public static final String ALLOW_UNPROVEN = "Allow-Unproven";
    public static final String TAKES_OVER = "Takes-Over";
    public static final String GOES_BACK = "Goes-Back";
    public static final String UNIT_BLOB = "Unit-Blob";
    public static final String FILES = "Files";
    public static final String RELEASES = "Releases";
    public static final String RELEASED_AT = "Released-At";
    public static final String REPROJECTED = "Reprojected";
    public static final String REVIEWED_AS = "Reviewed-As";
    public static final String ROLLBACK_TO = "Rollback-To";

    public static final String FREEZE_OVERRIDE = "Freeze-Override";
    public static final String FREEZE_OVERRIDE_BY = "Freeze-Override-By";

    private Trailers() {}

    /** Records who let a commit through a freeze, and why. */
    public static CommitMessage noting(WriteBlackout.@Nullable Waiver waiver, CommitMessage message) {
        return waiver == null
                ? message
                : message.with(FREEZE_OVERRIDE, waiver.reason())
                        .with(FREEZE_OVERRIDE_BY, waiver.by().id());
    }
}
