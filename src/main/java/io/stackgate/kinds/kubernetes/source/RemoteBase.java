package io.stackgate.kinds.kubernetes.source;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder of another repository, as a kustomization names it.
 *
 * @param ref empty for its default branch
 */
public record RemoteBase(String repository, String folder, String ref) {
    private static final Pattern ADDRESS = Pattern.compile(
            "(?i)(?:git::)?(?<host>file://|(?:https?|ssh)://[^/]+/|[a-z][a-z0-9-]*@[^/:]+[:/]|github\\.com[/:])(?<path>[^?]*)(?:\\?(?<query>.*))?");

    /** Kustomize's marks for the end of a repository's path, in the order in which it tries them. */
    private static final List<Pattern> ENDS = Stream.of("(.*?_git/[^/]*)/?(.*)", "(.+?)//(.*)", "(.*?\\.git)/?(.*)")
            .map(Pattern::compile)
            .toList();

    private static final Pattern OWNER_AND_NAME = Pattern.compile("([^/]+/[^/]+)/(.*)");
    private static final Pattern REF = Pattern.compile("(?:^|&)(?:ref|version)=([^&]*)");

    static Optional<RemoteBase> parse(String written) {
        Matcher address = ADDRESS.matcher(written);
        if (!address.matches()) {
            return Optional.empty();
        }
        String host = address.group("host").replaceFirst("(?i)^github\\.com.", "https://github.com/");
        String path = address.group("path");
        Matcher ref = REF.matcher(requireNonNullElse(address.group("query"), ""));
        String revision = ref.find() ? ref.group(1) : "";
        return Stream.concat(
                        ENDS.stream(), host.equalsIgnoreCase("file://") ? Stream.empty() : Stream.of(OWNER_AND_NAME))
                .map(end -> end.matcher(path))
                .filter(Matcher::matches)
                .findFirst()
                .map(split -> new RemoteBase(host + split.group(1), split.group(2), revision))
                .or(() -> Optional.of(new RemoteBase(host + path, "", revision)));
    }
}
