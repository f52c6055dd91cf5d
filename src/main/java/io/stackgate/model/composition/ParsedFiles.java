package io.stackgate.model.composition;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.base.problem.Faults;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import java.util.List;

/** Parses a component's file once, however many stacks and clusters use it. Nothing may change the objects. */
public final class ParsedFiles {
    private static final long CACHED_BYTES = 16L << 20;

    private record Key(String name, Digest digest, int size) {}

    private record Parsed(List<KubernetesObject> objects, int values) {}

    /** Softly, since text that is all small values takes fifty times its size. */
    private final Cache<Key, Parsed> parsed = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Key key, Parsed unused) -> key.size)
            .softValues()
            .executor(Runnable::run)
            .build();

    public StackMember.File of(String path, SourceFile file, ValueCount values) {
        Digest digest = Digest.of(file.bytes());
        int before = values.total();
        Parsed found = parsed.get(new Key(file.name(), digest, file.bytes().length), unused -> {
            Faults faults = new Faults();
            List<KubernetesObject> objects = Manifests.read(file, Dialect.KUBECTL, values, faults);
            faults.throwIfAny();
            return new Parsed(List.copyOf(objects), values.total() - before);
        });
        if (values.total() == before) {
            values.add(file.name(), found.values);
        }
        return new StackMember.File(path, digest, found.objects);
    }
}
