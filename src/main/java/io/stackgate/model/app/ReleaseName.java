package io.stackgate.model.app;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Name;

/** Such as {@code web/17}. */
public record ReleaseName(String app, int number) {
    public static ReleaseName parse(String text) {
        String[] parts = text.split("/", -1);
        if (parts.length != 2 || !parts[0].matches(Name.FORM)) {
            throw Problem.badRequest("A Release is named by its App and its number, such as web/17, which "
                    + Wording.quote(text) + " is not.");
        }
        return of(parts[0], parts[1]);
    }

    /** The number may have its App in front. */
    public static ReleaseName of(String app, String number) {
        String digits = number.startsWith(app + "/") ? number.substring(app.length() + 1) : number;
        if (!digits.matches("[1-9][0-9]{0,8}")) {
            throw Problem.badRequest("A Release is named by its number, such as 17, which " + Wording.quote(number)
                    + " is not. The App's list of Releases has them.");
        }
        return new ReleaseName(app, Integer.parseInt(digits));
    }

    @Override
    public String toString() {
        return app + "/" + number;
    }
}
