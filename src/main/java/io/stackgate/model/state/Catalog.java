package io.stackgate.model.state;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.stats.CacheStats;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.resource.Stored;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The installed Unit kinds, and the reading of stored documents, each blob of which is parsed once. */
public final class Catalog {

    private record Key(Oid blob, Class<?> type) {}

    private record Parsed(Object value, int size) {}

    private final Map<String, UnitKind> kinds = new TreeMap<>();
    private final RequestLimits limits;
    private final Cache<Key, Parsed> parsed;

    /** The cache counts bytes of text. Parsed, they take about three times that and at worst fifty, so they are held softly. */
    public Catalog(Collection<UnitKind> installed, RequestLimits limits, long cachedBytes) {
        installed.forEach(kind -> kinds.put(kind.name(), kind));
        this.limits = limits;
        parsed = Caffeine.newBuilder()
                .maximumWeight(cachedBytes)
                .weigher((Key key, Parsed value) -> value.size)
                .executor(Runnable::run)
                .softValues()
                .recordStats()
                .build();
    }

    public RequestLimits limits() {
        return limits;
    }

    public Collection<UnitKind> kinds() {
        return Collections.unmodifiableCollection(kinds.values());
    }

    /** How often a document was found parsed, and how often not. */
    public CacheStats cacheStats() {
        return parsed.stats();
    }

    /** The kind of this name, which stands at {@code /kind} in the origin. */
    public UnitKind kind(String apiVersion, String name, Origin origin) {
        UnitKind kind = kinds.get(name);
        if (kind == null) {
            throw origin.refuse(
                    "/kind",
                    "There is no Unit kind " + Wording.quote(name) + ". " + Wording.choices(name, kinds.keySet()));
        }
        if (!kind.apiVersion().equals(apiVersion)) {
            throw origin.refuse(
                    "/apiVersion", "'apiVersion' must be " + kind.apiVersion() + " for the kind " + name + ".");
        }
        return kind;
    }

    /** The one file that holds a document, whichever extension it has. */
    public static Optional<Entry> locate(Tree tree, String stem) {
        int slash = stem.lastIndexOf('/');
        Tree folder = tree.subtree(stem.substring(0, Math.max(0, slash)));
        Entry found = null;
        for (String extension : Format.EXTENSIONS) {
            Optional<Entry> file = folder.file(stem.substring(slash + 1) + extension);
            if (file.isPresent() && found != null) {
                throw new Problem(
                        ErrorCode.DAMAGED_STATE,
                        List.of(Fault.in(
                                found.path(),
                                "The same document also stands in " + stem + extension + ". Remove one of them.")));
            }
            found = file.isPresent() ? file.get().at(stem + extension) : found;
        }
        return Optional.ofNullable(found);
    }

    public <T> Optional<Stored<T>> find(Tree tree, String stem, Class<T> type) {
        return locate(tree, stem).map(file -> new Stored<>(file, read(tree, file, type)));
    }

    /** Reads a document of a managed branch. One that cannot be read is damage, and not the caller's fault. */
    public <T> T read(Tree tree, Entry file, Class<T> type) {
        try {
            return type.cast(parsed.get(new Key(file.id(), type), key -> {
                        SourceFile source = tree.source(file, Limits.STORED);
                        Document document = source.document(Limits.STORED);
                        return new Parsed(
                                type == Unit.class ? unit(document) : document.as(type), source.bytes().length);
                    })
                    .value);
        } catch (Problem unreadable) {
            throw unreadable.code().isTransient()
                    ? unreadable
                    : new Problem(ErrorCode.DAMAGED_STATE, unreadable.faults());
        }
    }

    /** Spares a document that was just written from being parsed. */
    void remember(Oid blob, Object value, int size) {
        parsed.put(new Key(blob, value.getClass()), new Parsed(value, size));
    }

    private Unit unit(Document document) {
        Unit.Envelope envelope = document.as(Unit.Envelope.class);
        UnitKind kind = kind(envelope.apiVersion(), envelope.kind(), document);
        return new Unit(
                kind, envelope.metadata(), Binder.read(envelope.spec(), kind.desired(), document.below("/spec")));
    }

    /** What the Units in a document may put into Secrets, be it a Unit's own, a template or a Stack. */
    public Stream<JsonNode> secretValuesIn(JsonNode document) {
        UnitKind kind = kinds.get(Nodes.text(document.path("kind")));
        return kind == null
                ? document.valueStream().flatMap(this::secretValuesIn)
                : kind.secretValues().apply(document.path("spec"));
    }
}
