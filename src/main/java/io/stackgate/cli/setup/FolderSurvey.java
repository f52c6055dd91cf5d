package io.stackgate.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.source.KustomizeFiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds the services of a checkout: by Argo CD Applications first, then overlays, charts, kustomizations and plain folders. */
final class FolderSurvey {
    private static final Pattern NOT_DEPLOYED = Pattern.compile(
            "(?:^|/)(?:\\.[^/]+|tests|testdata|e2e|examples?|samples?|docs?|vendor|node_modules|hack|crds?|flux-system)(?:/|$)");
    private static final Pattern VALUES =
            Pattern.compile("(?:^|.*/)(?:values[-._/]([a-z0-9-]+)|([a-z0-9-]+)[-._/]values)\\.ya?ml");
    private static final Set<String> HOLD_ENVIRONMENTS = Set.of("overlays", "envs", "environments", "clusters");

    private static final String SHARED = "bases?|common|shared|components";

    private final Checkout checkout;
    private final FolderContents contents;
    private final NavigableMap<String, List<String>> folders;
    private final Map<String, ServiceSource> services = new LinkedHashMap<>();
    private final Map<String, String> passedOver = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();

    /** What a chart or a kustomization reads, and so is no service of its own. */
    private final Set<String> parts = new HashSet<>();

    FolderSurvey(Checkout checkout) {
        this.checkout = checkout;
        contents = new FolderContents(checkout);
        folders = contents.folders();
        List<String> charts = withForm("helm");
        folders.keySet().stream()
                .filter(folder -> charts.stream()
                        .anyMatch(chart ->
                                !folder.equals(chart) && (folder + "/").startsWith(chart.isEmpty() ? "" : chart + "/")))
                .forEach(parts::add);
        withForm("kustomize")
                .forEach(folder -> contents.reads(folder)
                        .map(path -> folders.containsKey(path) ? path : RelativePath.parent(path))
                        .filter(part -> !part.equals(folder) && !isAnOverlay(part))
                        .forEach(parts::add));

        new ArgoApplications(contents, passedOver::put)
                        .in(folders.entrySet().stream()
                                .filter(folder ->
                                        !NOT_DEPLOYED.matcher(folder.getKey()).find())
                                .flatMap(folder -> folder.getValue().stream())
                                .toList())
                        .stream()
                        .filter(service -> service.paths().noneMatch(this::holdsApplications))
                        .forEach(this::add);
        Set<String> deployed =
                services.values().stream().flatMap(ServiceSource::paths).collect(toSet());
        List<String> open = folders.keySet().stream()
                .filter(folder -> !parts.contains(folder) && !deployed.contains(folder) && isCandidate(folder))
                .toList();
        Map<String, Map<String, ObjectNode>> overlays = new TreeMap<>();
        List<ServiceSource> single = new ArrayList<>();
        for (String folder : open) {
            Optional<String> environment =
                    contents.formOf(folder).equals("helm") ? Optional.empty() : environmentOf(folder);
            environment.ifPresentOrElse(
                    name -> overlays.computeIfAbsent(
                                    ("/" + folder + "/")
                                            .replace("/" + name + "/", "/{environment}/")
                                            .replaceAll("^/|/$", ""),
                                    unused -> new TreeMap<>())
                            .put(ServiceSource.nameOf(name), contents.fieldsOf(folder)),
                    () -> single.add(
                            contents.formOf(folder).equals("helm")
                                    ? chart(folder)
                                    : new ServiceSource(
                                            ServiceSource.nameFor(folder, checkout.name()),
                                            folder,
                                            contents.fieldsOf(folder),
                                            Map.of())));
        }
        overlays.forEach((pattern, own) ->
                add(new ServiceSource(ServiceSource.nameFor(pattern, checkout.name()), pattern, null, own)));
        single.stream()
                .sorted(comparing((ServiceSource service) -> service.own().isEmpty())
                        .thenComparing(
                                service -> requireNonNull(service.usual()).has("plain")))
                .forEach(this::add);
        passedOver.keySet().stream()
                .filter(folder -> !NOT_DEPLOYED.matcher(folder).find())
                .flatMap(folder -> folders.getOrDefault(folder, List.of()).stream())
                .flatMap(file -> FluxKustomizations.notesOn(checkout, file))
                .forEach(notes::add);
    }

    List<ServiceSource> services() {
        return List.copyOf(services.values());
    }

    /** Why, by path. */
    Map<String, String> passedOver() {
        return passedOver;
    }

    List<String> notes() {
        return notes;
    }

    /** It is deployed even if another overlay builds on it. */
    private boolean isAnOverlay(String folder) {
        return contents.formOf(folder).equals("kustomize")
                && environmentOf(folder)
                        .filter(name -> ("/" + folder).endsWith("/" + name) && EnvironmentNames.isOne(name))
                        .isPresent();
    }

    private boolean isCandidate(String folder) {
        String form = contents.formOf(folder);
        if (form.equals("plain") && requireNonNull(folders.get(folder)).stream().noneMatch(checkout::holdsObjects)) {
            return false;
        }
        Optional<String> reason = whyPassedOver(folder, form);
        reason.ifPresent(found -> passedOver.put(folder, found));
        return reason.isEmpty();
    }

    private Optional<String> whyPassedOver(String folder, String form) {
        if (NOT_DEPLOYED.matcher(folder).find()) {
            return Optional.of("by its path, it is not deployed");
        } else if (folder.matches("(?:.*/)?(?:" + String.join("|", HOLD_ENVIRONMENTS) + ")/(?:" + SHARED + ")")) {
            return Optional.of("by its path, it is a part for others to use");
        } else if (holdsApplications(folder)) {
            return Optional.of("it tells Argo CD or Flux what to sync");
        } else if (contents.documentsIn(folder)
                .anyMatch(document -> Nodes.text(document.path("kind")).equals("Component")
                        || Nodes.text(document.path("type")).equals("library"))) {
            return Optional.of("it is a part for others to use");
        } else if (form.equals("helm")
                && KustomizeFiles.NAMES.stream()
                        .anyMatch(name -> checkout.files()
                                .file(RelativePath.join(folder, name))
                                .isPresent())) {
            return Optional.of("it is both a chart and a kustomization, which takes a plugin");
        }
        return form.equals("kustomize") ? whyNeedless(folder) : Optional.empty();
    }

    private Optional<String> whyNeedless(String folder) {
        if (KustomizeFiles.NAMES.stream()
                .allMatch(name -> checkout.files()
                        .file(RelativePath.join(folder, name))
                        .filter(file -> checkout.files().size(file) > 0)
                        .isEmpty())) {
            return Optional.of("its kustomization is empty");
        }
        List<String> own = contents.reads(folder).toList();
        return Stream.iterate(folder, outer -> !outer.isEmpty(), RelativePath::parent)
                .skip(1)
                .filter(outer -> !own.isEmpty()
                        && isAnOverlay(outer)
                        && contents.reads(outer).toList().containsAll(own))
                .findFirst()
                .map(outer -> outer + " deploys all of it");
    }

    private boolean holdsApplications(String folder) {
        Tree templates = checkout.files().subtree(RelativePath.join(folder, "templates"));
        return contents.documentsIn(folder)
                        .anyMatch(document -> ArgoApplications.isOne(document) || FluxKustomizations.isOne(document))
                || templates.leaves().stream()
                        .anyMatch(file ->
                                new String(templates.read(file), UTF_8).matches("(?s).*\\bkind: Application\\b.*"));
    }

    private ServiceSource chart(String folder) {
        JsonNode chart = checkout.documents(RelativePath.join(folder, "Chart.yaml")).stream()
                .findFirst()
                .orElse(MissingNode.getInstance());
        Map<String, ObjectNode> own = new TreeMap<>();
        for (Entry file : checkout.files().subtree(folder).leaves()) {
            Matcher values = VALUES.matcher(file.path());
            String environment = values.matches() && !file.path().matches("(?:charts|templates|ci)/.*")
                    ? requireNonNullElse(values.group(1), values.group(2))
                    : "";
            if (EnvironmentNames.isOne(environment)) {
                own.computeIfAbsent(environment, unused -> ServiceSource.fields("helm", folder))
                        .withObjectProperty("helm")
                        .withArrayProperty("valuesFiles")
                        .add(file.path());
            } else if (!environment.isEmpty()) {
                passedOver.put(
                        RelativePath.join(folder, file.path()),
                        Wording.quote(environment) + " does not look like an environment");
            }
        }
        List<String> remote = chart.path("dependencies").findValuesAsString("repository").stream()
                .filter(url -> url.matches("(?:https?|oci)://.*"))
                .distinct()
                .toList();
        if (!remote.isEmpty()
                && checkout.files().subtree(RelativePath.join(folder, "charts")).isEmpty()) {
            notes.add(folder + " needs " + Wording.list(remote) + " among the project's registries.");
        }
        return new ServiceSource(
                ServiceSource.nameFor(
                        folder, ServiceSource.nameOf(chart.path("name").asString(checkout.name()))),
                folder,
                ServiceSource.fields("helm", folder),
                own);
    }

    private static Optional<String> environmentOf(String folder) {
        List<String> names = List.of(folder.split("/", -1));
        return names.stream()
                .filter(EnvironmentNames::isSurelyOne)
                .reduce((outer, inner) -> inner)
                .or(() -> IntStream.range(1, names.size())
                        .filter(i -> HOLD_ENVIRONMENTS.contains(names.get(i - 1)))
                        .mapToObj(names::get)
                        .filter(name -> !name.matches(SHARED))
                        .findFirst());
    }

    private List<String> withForm(String form) {
        return folders.keySet().stream()
                .filter(folder -> contents.formOf(folder).equals(form))
                .toList();
    }

    private void add(ServiceSource service) {
        ServiceSource first = services.putIfAbsent(service.name(), service);
        if (first != null) {
            passedOver.put(service.origin(), "the App " + service.name() + " is made from " + first.origin());
        }
    }
}
