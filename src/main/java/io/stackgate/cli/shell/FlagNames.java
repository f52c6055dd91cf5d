package io.stackgate.cli.shell;

import java.util.Locale;
import java.util.regex.Pattern;

/** The service names its own parameters and routes as the cure for a refusal. Here those are flags and commands. */
public final class FlagNames {
    private static final Pattern PARAMETER = Pattern.compile(
            "(?<![\\w?&/'-])(allowUnproven|assumeLive|takeOver|regenerate|allowEmpty|overrideFreeze|sourceRevision|specificationRevision|sourceDesiredRevision|partition|release|image|reason|added|stack|unit|file)=(true\\b)?");

    private FlagNames() {}

    public static String in(String text) {
        return PARAMETER
                .matcher(text.replaceAll("POST apps/([\\w-]+)/releases", "'stackgate release $1'")
                        .replaceAll("POST (resume|rerun)\\b(?!\\?)", "'stackgate $1'")
                        .replace("stackgate rerun", "stackgate check rerun")
                        .replace("with sourceRevision, such as ?sourceRevision=main", "with sourceRevision=HEAD")
                        .replace(
                                "The parameter uid is required. Add it to the query.",
                                "Add --uid with its metadata.uid, which 'stackgate get' shows with -o yaml.")
                        .replaceAll(
                                "Send a valid token in the header.*",
                                "The token is not valid. Run 'stackgate login', or set STACKGATE_TOKEN.")
                        .replaceAll(", or for an apply send them as the body \\(.*\\)| With curl, send a file.*", ""))
                .replaceAll(found ->
                        "--" + found.group(1).replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT)
                                + (found.group(2) == null ? "=" : ""));
    }
}
