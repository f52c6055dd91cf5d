package io.stackgate.testing;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;

/** A template whose Units read each other's evidence, and its Stacks. */
public final class Pipelines {
    public static final String IMAGE =
            "{fromArtifact: {unit: image, name: containers, apiVersion: artifact.gitopsctr.io/v1, kind: ContainerImages, pointer: /images/web/uri}}";
    public static final String DB_URL = "{fromReceipt: {unit: db, pointer: /outputs/url}}";

    /** app runs the image that image builds. */
    public static final String BUILD = template(
            "build",
            "[]",
            "image: " + unitTemplate("OciImages", "{source: {path: app}}"),
            "app: " + unitTemplate("Terraform", terraformSpec("{image: " + IMAGE + "}")));

    /** app reads the output of db, whose size is a parameter. */
    public static final String PAIR = template(
            "pair",
            "[{name: size, type: integer}]",
            "db: " + unitTemplate("Terraform", terraformSpec("{size: {fromParameter: {name: size}}}")),
            "app: " + unitTemplate("Terraform", terraformSpec("{url: " + DB_URL + "}")));

    private Pipelines() {}

    public static String building(String name) {
        return core("Stack", name, "{template: build}");
    }

    /** A Stack of {@link #BUILD} that takes the image from the source's Stack. */
    public static String importing(String name, String sourceStack) {
        return core(
                "Stack",
                name,
                "{template: build, units: [app], artifactImports: [{unit: image, name: containers, apiVersion: artifact.gitopsctr.io/v1, kind: ContainerImages, fromPromotion: {stack: "
                        + sourceStack + "}}]}");
    }

    public static String pair(String name, int size) {
        return core("Stack", name, "{template: pair, parameters: {size: " + size + "}}");
    }

    public static String promotedTemplate(String name, String stack) {
        return core("StackTemplate", name, "{source: {fromPromotion: {stack: " + stack + "}}}");
    }
}
