package io.stackgate.kinds.frontend;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.aws.Aws;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The bucket that holds one site, and nothing else. */
final class Bucket implements AutoCloseable {
    private static final List<String> ENTRY_POINTS = List.of(Site.CONFIGURATION, Site.INDEX);

    private static final String MARKS = ".stackgate/";

    private final Aws aws;
    private final S3Client s3;
    private final String name;
    /** The key of an empty object that says whose the bucket is. */
    private final String mark;

    private final boolean receipted;

    /** The keys to write and to delete, each in the order in which that is done. */
    record Difference(List<String> uploads, List<String> deletions) {
        String summary() {
            return Wording.count(uploads.size(), "file") + " to upload and " + deletions.size() + " to delete";
        }
    }

    Bucket(Aws aws, String name, EffectContext effect) {
        // The SDK would also take the ARN of an access point, and then choose an endpoint of its own.
        if (!name.matches("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]")) {
            throw Problem.invalid("spec.inputs.bucket is " + Wording.quote(name)
                    + ". Give the name of a bucket, without s3:// or a path.");
        }
        this.aws = aws;
        this.s3 = aws.s3();
        this.name = name;
        this.mark = MARKS + effect.project() + "/" + effect.environment() + "/"
                + effect.unit().address();
        this.receipted = effect.history()
                .previousSpec(Frontend.Desired.class)
                .map(Frontend.Desired::inputs)
                .filter(inputs -> inputs.bucket().equals(name))
                .isPresent();
    }

    /**
     * Compares by content, as all files of a bundle have the same time. An ETag that is no MD5, as under KMS, only costs
     * an upload. The entry points are always written, since a listing does not show their headers; and last, so that
     * nothing they name is missing.
     */
    Difference compare(Site site) {
        Map<String, String> held = aws.call("list the bucket " + name, this::list);
        requireOurs(held.keySet());
        held.remove(mark);
        Stream<String> changed = site.files().keySet().stream()
                .filter(key -> !ENTRY_POINTS.contains(key))
                .filter(key -> !HexFormat.of().formatHex(site.md5(key)).equals(held.get(key)));
        return new Difference(
                Stream.concat(changed, ENTRY_POINTS.stream()).toList(),
                held.keySet().stream()
                        .filter(key -> !site.files().containsKey(key))
                        .toList());
    }

    /** The ETag of each key. */
    private Map<String, String> list() {
        Map<String, String> held = new TreeMap<>();
        for (S3Object object :
                s3.listObjectsV2Paginator(request -> request.bucket(name)).contents()) {
            held.put(object.key(), String.valueOf(object.eTag()).replace("\"", ""));
        }
        return held;
    }

    /** A sync deletes whatever is not in the bundle, so a bucket has to be empty, marked for this Unit, or the one of its Receipt. */
    private void requireOurs(Set<String> keys) {
        boolean handedOn = keys.stream().anyMatch(key -> key.startsWith(MARKS));
        if (!keys.isEmpty() && !keys.contains(mark) && (handedOn || !receipted)) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "The bucket %s holds %s and is not this Unit's, so it was left alone. Name an empty bucket. If all that it holds may be deleted, create the empty object %s in it."
                            .formatted(name, Wording.count(keys.size(), "object"), Wording.quote(mark)));
        }
    }

    /** Comes before the first upload, so that a sync which fails half way can be repeated. */
    void claim() {
        put(mark, request -> {}, RequestBody.empty());
    }

    void upload(Site site, String key) {
        String md5 = Base64.getEncoder().encodeToString(site.md5(key));
        Consumer<PutObjectRequest.Builder> headers = request -> request.contentType(Site.contentType(key))
                .cacheControl(Site.cacheControl(key))
                .contentMD5(md5);
        put(key, headers, RequestBody.fromFile(site.file(key)));
    }

    private void put(String key, Consumer<PutObjectRequest.Builder> headers, RequestBody body) {
        aws.call(
                "write " + Wording.quote(key) + " to the bucket " + name,
                () -> s3.putObject(
                        headers.andThen(request -> request.bucket(name).key(key)), body));
    }

    void delete(String key) {
        aws.call(
                "delete " + Wording.quote(key) + " from the bucket " + name,
                () -> s3.deleteObject(request -> request.bucket(name).key(key)));
    }

    @Override
    public void close() {
        s3.close();
    }
}
