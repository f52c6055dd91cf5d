package io.stackgate.benchmark;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One input at a limit, with the files of its project.
 *
 * @param words what the reply must say, so that it is this limit that has struck, or none
 */
record Extreme(
        String name,
        int status,
        String words,
        Supplier<Map<String, String>> files,
        Function<Client, Supplier<Reply>> request) {}
