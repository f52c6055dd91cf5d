package io.stackgate.outside.oci;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import java.util.Map;
import java.util.TreeMap;

/** What a packaged Helm chart says that it is. */
public record ChartArchive(String name, String version) {
    static final int LARGEST = 16 << 20;

    private static final Archive ARCHIVE = new Archive(Limits.PAYLOAD.bytes(), 10_000);

    public static ChartArchive read(byte[] archive) {
        return ARCHIVE.unpack(archive).entrySet().stream()
                .filter(file -> file.getKey().matches("[^/]+/Chart\\.yaml"))
                .findFirst()
                .map(file -> new SourceFile(file.getKey(), file.getValue())
                        .document(Limits.AUTHORED)
                        .tree())
                .map(chart -> new ChartArchive(
                        chart.path("name").asString(""), chart.path("version").asString("")))
                .orElseThrow(() -> Problem.invalid("The archive holds no Chart.yaml. Pack it with 'helm package'."));
    }

    /** The files of a packaged chart, by their paths from its own folder. */
    public static Map<String, byte[]> files(byte[] archive) {
        Map<String, byte[]> files = new TreeMap<>();
        ARCHIVE.unpack(archive).forEach((path, content) -> files.put(path.substring(path.indexOf('/') + 1), content));
        return files;
    }

    /** Helm takes v1.2.3 and 1.2.3 for the same version. */
    boolean is(ChartArchive other) {
        return name.equals(other.name) && version.replaceFirst("^v", "").equals(other.version.replaceFirst("^v", ""));
    }

    @Override
    public String toString() {
        return name + " " + version;
    }
}
