package io.stackgate.outside.git;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.io.IOException;
import org.eclipse.jgit.errors.TooLargeObjectInPackException;
import org.eclipse.jgit.errors.TooLargePackException;
import org.eclipse.jgit.internal.submodule.SubmoduleValidator.SubmoduleValidationException;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.ReceivePack;

/** The receiving end of a push, held to the limits. Its refusals say how to get the commits in. */
class BoundedPush extends ReceivePack {
    private static final long LARGEST_PUSH = 1L << 30;

    /** A file that comes as a delta is put together in memory. Common Git hosts take none that is larger either. */
    private static final long LARGEST_OBJECT = 100L << 20;

    private static final String PUSH_TOO_LARGE = "The push is larger than the limit of " + (LARGEST_PUSH >> 30)
            + " GiB. Push older commits first, or one branch at a time.";

    BoundedPush(Repository repository) {
        super(repository);
        setBiDirectionalPipe(false);
        setCheckReceivedObjects(true);
        setAllowBranchDeletes(true);
        setMaxPackSizeLimit(LARGEST_PUSH);
        setMaxObjectSizeLimit(LARGEST_OBJECT);
    }

    static void requireWithinLimit(long declaredBytes) {
        if (declaredBytes > LARGEST_PUSH) {
            throw new Problem(ErrorCode.TOO_LARGE, PUSH_TOO_LARGE);
        }
    }

    @Override
    protected void receivePackAndCheckConnectivity() throws IOException, SubmoduleValidationException {
        try {
            super.receivePackAndCheckConnectivity();
        } catch (TooLargePackException e) {
            throw new IOException(PUSH_TOO_LARGE, e);
        } catch (TooLargeObjectInPackException e) {
            throw new IOException(
                    "A file in the push is larger than the limit of " + Wording.mebibytes(LARGEST_OBJECT)
                            + ". Remove it from every commit that has it.",
                    e);
        }
    }
}
