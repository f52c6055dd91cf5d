package io.stackgate.project.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The service's projects, and where it keeps its files.
 *
 * @param dataDir for mirrors, hosted repositories and generated credentials
 * @param signingKey the SSH private key that signs commits, or its file; by default one is generated
 * @param trustedSigningKeys other public keys whose signatures count: one that was replaced, or is about to come
 */
@ConfigurationProperties("stackgate")
public record Settings(
        @DefaultValue(".stackgate") Path dataDir,
        @DefaultValue Map<String, ProjectSettings> projects,
        @Nullable String signingKey,
        @DefaultValue List<String> trustedSigningKeys,
        @DefaultValue Committer committer,
        @DefaultValue("true") boolean demo) {

    /** Who commits. The author of a commit is whoever has asked for it. */
    public record Committer(
            @DefaultValue("Stackgate") String name,
            @DefaultValue("stackgate@stackgate.invalid") String email) {
        public Committer {
            if (!name.matches("[^<>\\p{Cc}]+") || !email.matches("[^<>\\s,]+@[^<>\\s,]+")) {
                throw new IllegalArgumentException("Give a name of one line, and an address such as bot@example.com.");
            }
        }
    }

    /** What the names of a project's settings start with, for a message that points to one. */
    public static String prefixOf(String project) {
        return "stackgate.projects." + project;
    }

    public static String prefixOf(String project, String environment) {
        return prefixOf(project) + ".environments." + environment;
    }

    /** With no project configured, the service hosts its demo. */
    public boolean runsDemo() {
        return projects.isEmpty() && demo;
    }

    @Override
    public String toString() {
        return "Settings[hidden]";
    }
}
