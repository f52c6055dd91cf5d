package io.stackgate.outside.process;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads for work that mostly waits, and that must not keep the service from ending. */
public final class DaemonThreads {
    private DaemonThreads() {}

    /** Each task starts at once, on an idle thread or a new one. The name shows in thread dumps and the log. */
    public static Executor named(String name) {
        CustomizableThreadFactory threads = new CustomizableThreadFactory(name + "-");
        threads.setDaemon(true);
        return Executors.newCachedThreadPool(threads);
    }
}
