package io.stackgate.kinds.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Limits;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.EffectContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a Unit's state is, as far as its module's backend block and its own {@code backend} say.
 *
 * @param settings only those that tell one state from another, so that a new region or lock table changes nothing
 */
record StateLocation(String folder, Map<String, String> settings) {
    private static final Set<String> NAMING =
            Set.of("key", "path", "prefix", "address", "name", "secret_suffix", "schema_name");
    private static final Set<String> HOLDING =
            Set.of("bucket", "container_name", "storage_account_name", "organization");
    private static final Pattern BLOCK =
            Pattern.compile("(?m)^\\s*(?:backend\\s+\"\\w+\"|cloud)\\s*\\{((?:[^{}]++|\\{[^{}]*+})*+)}");
    private static final Pattern SETTING = Pattern.compile("(?m)(?:^|\\{)\\s*(\\w+)\\s*=\\s*\"([^\"]*)\"");

    static StateLocation of(Terraform.Desired unit, EffectContext effect) {
        Tree commit = effect.commitOf(unit.source());
        Map<String, String> settings = new HashMap<>();
        ModuleFiles.of(commit, unit.folder()).stream()
                .filter(file -> file.mode().isFile()
                        && ModuleFiles.TERRAFORM.isCode(file.path())
                        && RelativePath.parent(file.path()).equals(unit.folder()))
                .flatMap(file -> BLOCK.matcher(
                                new String(commit.source(file, Limits.AUTHORED).bytes(), UTF_8))
                        .results())
                .flatMap(block -> SETTING.matcher(block.group(1)).results())
                .forEach(setting -> settings.put(setting.group(1), setting.group(2)));
        unit.backend().forEachEntry((name, value) -> settings.put(name, Nodes.text(value)));
        settings.keySet().removeIf(name -> !NAMING.contains(name) && !HOLDING.contains(name));
        return new StateLocation(unit.folder(), settings);
    }

    /** Both have to name it alike or, if neither names it, have one module. A bucket that only one knows may come from elsewhere. */
    boolean mayBe(StateLocation other) {
        return Stream.concat(
                                NAMING.stream(),
                                HOLDING.stream()
                                        .filter(name -> settings.containsKey(name) && other.settings.containsKey(name)))
                        .allMatch(name -> Objects.equals(settings.get(name), other.settings.get(name)))
                && (NAMING.stream().anyMatch(settings::containsKey) || folder.equals(other.folder));
    }
}
