package io.stackgate.model.source;

import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.Uid;
import org.jspecify.annotations.Nullable;

/** How a desired StackTemplate came by its content: what was asked for, and exactly what that turned out to be. */
public record Acquisition(Digest documentDigest, Requested requestedSource, Resolved resolvedSource) {

    /** What the author asked for. */
    public sealed interface Requested permits FromInput, FromGit, FromPromotion {}

    /** The requests that an author writes out; inline content needs none. */
    public sealed interface Selected permits FromGit, FromPromotion {}

    /** What was found. */
    public sealed interface Resolved permits FromInput, ResolvedGit, ResolvedPromotion {}

    /** The content was in the request. */
    public record FromInput(Nothing fromInput) implements Requested, Resolved {}

    /** An empty mapping. */
    public record Nothing() {}

    /** A file of a repository. */
    public record FromGit(GitRequest fromGit) implements Requested, Selected {}

    /** The template of a Stack in the promotion's source. */
    public record FromPromotion(SourceStack fromPromotion) implements Requested, Selected {}

    /** A file at a branch, tag or commit. */
    public record GitRequest(
            @Help("'.' for this project, or the URL of a repository that the project may read.")
            String repository,

            @Help("A branch, tag or commit.")
            @Matches(regex = "[A-Za-z0-9][A-Za-z0-9._/-]*", description = "a branch, tag or commit")
            String revision,

            @Matches(
                    regex = "(?!/)(?!(?:.*/)?\\.{1,2}(?:/|$))(?!.*//)[^\\\\]*[^/\\\\]",
                    description = "a file's path from the repository's root, without '.' or '..'")
            String path,

            @Help("If given, the file's bytes must have this SHA-256.") @Nullable
            Digest documentDigest) {}

    /** A Stack of the promotion's source environment. */
    public record SourceStack(@Name String stack) {}

    /** The file at an exact commit. */
    public record ResolvedGit(GitFile fromGit) implements Resolved {}

    /** A repository without credentials, a commit and a path. */
    public record GitFile(String repository, Revision revision, String path) {}

    /** The template at an exact desired revision of the source. */
    public record ResolvedPromotion(Lineage fromPromotion) implements Resolved {}

    /** The source's Stack and template, each fenced by its UID. */
    public record Lineage(
            String environment,
            String desiredRef,
            Revision desiredRevision,
            String stack,
            Uid stackUid,
            String template,
            Uid templateUid,
            Digest templateContentDigest) {}

    public static Acquisition inline(Digest documentDigest) {
        FromInput input = new FromInput(new Nothing());
        return new Acquisition(documentDigest, input, input);
    }
}
