package io.stackgate.model.resource;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.document.Format;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of resource families. Selectors, addresses, storage paths and the resource-model page all come from it. */
public enum Family {
    PROJECT("Project", Plane.SOURCE, "", "name", "gitopsctr.yaml"),
    ENVIRONMENT("Environment", Plane.SOURCE, "", "name", "<environmentsPath>/<name>/environment.yaml"),
    STACK_TEMPLATE("StackTemplate", Plane.DESIRED, "stack-templates", "name", "<stackTemplatesPath>/<name>.yaml"),
    STACK("Stack", Plane.DESIRED, "stacks", "name", "<environmentsPath>/<env>/stacks/<name>.yaml"),
    UNIT("Unit", Plane.DESIRED, "units", "[stack/]unit", "<environmentsPath>/<env>/units/<name>.yaml"),
    PROMOTION("Promotion", Plane.DESIRED, "", "source environment", null),
    RECEIPT("Receipt", Plane.OBSERVED, "units", "[stack/]unit", null),
    ARTIFACT("Artifact", Plane.OBSERVED, "artifacts", "[stack/]unit/name", null);

    private final String title;
    private final Plane plane;
    private final String folder;
    private final String addressForm;
    private final @Nullable String authoredPath;

    Family(String title, Plane plane, String folder, String addressForm, @Nullable String authoredPath) {
        this.title = title;
        this.plane = plane;
        this.folder = folder;
        this.addressForm = addressForm;
        this.authoredPath = authoredPath;
    }

    /** The family that a singular or plural selector names. */
    public static Optional<Family> select(String selector) {
        return Arrays.stream(values())
                .filter(family -> selector.equals(family.singular()) || selector.equals(family.plural()))
                .findFirst();
    }

    /** The families whose members belong to one environment. */
    public static List<Family> ofEnvironments() {
        return Arrays.stream(values())
                .filter(family -> family.plane != Plane.SOURCE)
                .toList();
    }

    public String title() {
        return title;
    }

    @JsonValue
    public String singular() {
        return title.toLowerCase(Locale.ROOT);
    }

    public String plural() {
        return singular() + "s";
    }

    /** The plane from which the family is read. */
    public Plane plane() {
        return plane;
    }

    public String addressForm() {
        return addressForm;
    }

    /** Where people usually keep the authored form, if there is one. */
    public Optional<String> authoredPath() {
        return Optional.ofNullable(authoredPath);
    }

    /**
     * The path, without its extension, of a member on its branch. An environment has one Promotion, whatever its name.
     */
    public String stem(String address) {
        return folder.isEmpty() ? singular() : folder + "/" + address;
    }

    public String folder() {
        return folder;
    }

    /** The member that is stored at a path of this family's plane. */
    public Optional<ResourceId> at(String path) {
        if (folder.isEmpty() || !path.startsWith(folder + "/")) {
            return Optional.empty();
        }
        return Format.stem(path.substring(folder.length() + 1)).map(name -> new ResourceId(this, name));
    }
}
