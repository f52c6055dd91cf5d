package io.stackgate.query;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Payload;
import io.stackgate.project.EnvironmentState;
import java.util.List;

/** A Unit's payload. */
public record RenderedFiles(Address unit, Digest digest, List<RenderedFile> files) {

    /** One file, as text. */
    public record RenderedFile(String path, String content) {}

    public static RenderedFiles of(EnvironmentState state, Address address) {
        ListedDocument.require(state, address.id());
        Digest digest = state.desired()
                .unit(address)
                .flatMap(unit -> unit.value().spec().payloadDigest())
                .orElseThrow(() -> Problem.notFound(address.id() + " renders no files."));
        Tree payload = state.desired().payload(address);
        return new RenderedFiles(
                address,
                digest,
                payload.leaves().stream()
                        .sorted(Payload.ORDER)
                        .map(file -> new RenderedFile(
                                file.path(),
                                payload.source(file, Limits.PAYLOAD).text()))
                        .toList());
    }

    /** All files as one YAML stream, which kubectl can take. A single file stays exactly as it is. */
    public String stream() {
        return files.size() == 1
                ? files.get(0).content
                : files.stream()
                        .map(file -> "---\n# " + Wording.oneLine(file.path) + "\n" + file.content
                                + (file.content.endsWith("\n") ? "" : "\n"))
                        .collect(joining());
    }
}
