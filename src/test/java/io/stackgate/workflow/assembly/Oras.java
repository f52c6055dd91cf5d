package io.stackgate.workflow.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.outside.oci.ConfigBundle;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Makes and reads content in one repository with the real oras, and none of the service's code. */
public record Oras(String repository) {
    static final String RECORD = "application/vnd.confighub.record.v1+json";

    /** A tar file of these files, with the names that {@code tar -C folder .} gives. */
    public static byte[] tar(Map<String, String> files) {
        return tar(files, new TarArchiveEntry("./"));
    }

    /** The same after one more entry, which is all zeros. */
    static byte[] tar(Map<String, String> files, TarArchiveEntry first) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(packed))) {
            put(tar, first, new byte[(int) first.getSize()]);
            for (Map.Entry<String, String> file : new TreeMap<>(files).entrySet()) {
                put(
                        tar,
                        new TarArchiveEntry("./" + file.getKey()),
                        file.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** Pushes a bundle under the tag v1, and gives its digest. */
    public String push(Map<String, byte[]> layers) throws IOException {
        Path folder = Scratch.folder("push");
        for (Map.Entry<String, byte[]> layer : layers.entrySet()) {
            Files.write(folder.resolve(layer.getKey()), layer.getValue());
        }
        run(
                folder,
                "push --artifact-type=" + ConfigBundle.ARTIFACT_TYPE + " " + repository + ":v1 "
                        + String.join(" ", new TreeSet<>(layers.keySet())));
        return digestOf("v1");
    }

    void attach(String digest, String document) {
        run(
                Scratch.file("record.json", document).getParent(),
                "attach --artifact-type=%1$s %2$s@%3$s record.json:%1$s".formatted(RECORD, repository, digest));
    }

    /** Pushes a manifest as it is, and gives its digest. */
    String put(String tag, String manifest) {
        run(
                Scratch.file("manifest.json", manifest).getParent(),
                "manifest push " + repository + ":" + tag + " manifest.json");
        return digestOf(tag);
    }

    /** With all that is attached. */
    void copyTo(Oras target, String tag) {
        Programs.run(
                        Scratch.folder("copy"),
                        "oras",
                        "cp",
                        "--recursive",
                        "--from-plain-http",
                        "--to-plain-http",
                        repository + ":" + tag,
                        target.repository + ":" + tag)
                .succeeded();
    }

    /** Takes the tag v1, with all that is attached, from an archive of an OCI layout. */
    void load(Path layout) {
        Programs.run(
                        Scratch.folder("load"),
                        "oras",
                        "cp",
                        "--recursive",
                        "--from-oci-layout",
                        "--to-plain-http",
                        layout + ":v1",
                        repository + ":v1")
                .succeeded();
    }

    String digestOf(String tag) {
        return run("resolve " + repository + ":" + tag);
    }

    JsonNode manifest(String digest) {
        return JsonMapper.shared().readTree(run("manifest fetch " + repository + "@" + digest));
    }

    List<String> tags() {
        return run("repo tags " + repository).lines().toList();
    }

    /** The folder that an artifact's layers are saved in. */
    Path pull(String digest) {
        Path folder = Scratch.folder("pull");
        run(folder, "pull " + repository + "@" + digest);
        return folder;
    }

    /** The documents of this title that are attached to a manifest. */
    List<JsonNode> attached(String digest, String title) {
        JsonNode found = JsonMapper.shared().readTree(run("discover --format=json " + repository + "@" + digest));
        // The list has another name from oras 1.3 on.
        return found.path(found.has("referrers") ? "referrers" : "manifests")
                .valueStream()
                .map(referrer -> JsonMapper.shared()
                        .readTree(pull(referrer.get("digest").stringValue()).resolve(title)))
                .toList();
    }

    public String uri(String digest) {
        return "oci://" + repository + "@" + digest;
    }

    private static void put(TarArchiveOutputStream tar, TarArchiveEntry entry, byte[] content) throws IOException {
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
    }

    private static String run(String call) {
        return run(Scratch.folder("oras"), call);
    }

    private static String run(Path folder, String call) {
        return Programs.run(folder, "oras", (call + " --plain-http").split(" ", -1))
                .succeeded()
                .output();
    }
}
