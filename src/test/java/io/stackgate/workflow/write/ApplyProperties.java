package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.plainSpec;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Trees;
import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.GraphRules;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class ApplyProperties {
    private static final String PAIR = template(
            "pair",
            "[{name: values, type: object}]",
            "db: " + unitTemplate("Terraform", terraformSpec("{fromParameter: {name: values}}")),
            "app: "
                    + unitTemplate(
                            "Terraform", terraformSpec("{url: {fromReceipt: {unit: db, pointer: /outputs/url}}}")),
            "web: " + unitTemplate("KubernetesManifests", plainSpec("blue"), "db"));

    @Property(seed = "3", tries = 12, shrinking = ShrinkingMode.OFF)
    void applyingTwiceEqualsApplyingOnce(@ForAll long seed) {
        TestProject shop = Service.shared().mirrored().withShop();
        String[] documents = documents(new Random(seed)).toArray(String[]::new);
        String once =
                shop.applyTo("dev", "&partition=shop", documents).committed().revision();

        assertThat(shop.applyTo("dev", "&partition=shop", documents).unchanged().revision())
                .isEqualTo(once);
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Property(seed = "4", tries = 12, shrinking = ShrinkingMode.OFF)
    void theOrderOfDocumentsChangesNothingButAStreamedTemplatesDigest(@ForAll long seed) {
        Random random = new Random(seed);
        TestProject shop = Service.shared().mirrored().withShop();
        List<String> documents = documents(random);
        Map<String, String> inOrder = appliedAfresh(shop, documents);
        Collections.shuffle(documents, random);

        assertThat(appliedAfresh(shop, documents)).isEqualTo(inOrder);
    }

    @Property(seed = "5", tries = 6, shrinking = ShrinkingMode.OFF)
    void checkingAChangeFindsWhatCheckingEverythingFinds(@ForAll long seed) {
        Random random = new Random(seed);
        TestProject shop = Service.shared().mirrored().withShop();
        shop.apply(documents(random).toArray(String[]::new)).committed();
        DesiredState sound = shop.project().latest().environment("dev").desired();
        List<Entry> files = sound.tree().leaves();
        int damaged = 0;
        for (int i = 0; i < 40; i++) {
            Entry file = files.get(random.nextInt(files.size()));
            String text = new String(sound.tree().read(file), UTF_8);
            TreeEdit edit = sound.tree().edit();
            switch (random.nextInt(5)) {
                case 0 -> edit.remove(file.path());
                case 1 -> edit.put(files.get(random.nextInt(files.size())).at(file.path()));
                case 2 -> edit.put(file.at(file.path().replace(".yaml", ".yml")));
                default ->
                    edit.put(
                            file.path(),
                            text.replaceFirst(
                                            List.of("d1-", "sha256:.", "infra|blue", "name: ")
                                                    .get(random.nextInt(4)),
                                            "$0x")
                                    .getBytes(UTF_8));
            }
            DesiredState changed = sound.at(edit.build());
            List<Fault> all = GraphRules.checkAll(changed);
            assertThat(GraphRules.checkChange(sound, changed)).as(file.path()).containsExactlyInAnyOrderElementsOf(all);
            damaged += all.isEmpty() ? 0 : 1;
        }
        assertThat(damaged).isGreaterThan(15);
    }

    private static Map<String, String> appliedAfresh(TestProject shop, List<String> documents) {
        shop.git().set("refs/heads/gitopsctr/desired/dev", null);
        shop.acceptDamage();
        shop.apply(documents.toArray(String[]::new)).committed();
        return shop.paths("dev").stream()
                .collect(toMap(path -> path, path -> shop.show("dev", path).replaceAll("documentDigest: .*", "")));
    }

    private static List<String> documents(Random random) {
        List<String> documents = new ArrayList<>(List.of(SERVICE, PAIR));
        for (int i = 2 + random.nextInt(5); i > 0; i--) {
            String colour = random.nextBoolean() ? "blue" : "green";
            String values = "\n    "
                    + YamlWriter.write(Nodes.object().set("values", Trees.mapping(random, 0)))
                            .replace("\n", "\n    ");
            documents.add(
                    switch (random.nextInt(4)) {
                        case 0 -> stack("s" + i, colour);
                        case 1 -> plain("u" + i, colour);
                        case 2 ->
                            terraform(
                                    "t" + i,
                                    "{url: {fromReceipt: {unit: u1}}, env: {fromEnvironment: {pointer: /name}}}");
                        default -> core("Stack", "p" + i, "\n  template: pair\n  parameters:" + values);
                    });
        }
        return documents;
    }
}
