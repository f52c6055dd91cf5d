package io.stackgate.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The way to one service. It uses Java's older HTTP client, which starts in a fraction of the newer one's time. */
public final class Connection {
    public static final String JSON = "application/json";
    public static final String TEXT = "text/plain";

    private static final int TRIES = 4;
    private static final int LONGEST_PAUSE = 60;
    private static final Pattern NEXT = Pattern.compile("<[^>?]*\\?([^>]*)>; rel=\"next\"");

    private final Shell shell;
    private final String url;
    private final Supplier<String> token;
    private Optional<String> project;

    /** {@code next} is the request for the next page. */
    public record Reply(String text, Optional<Request> next) {
        public JsonNode json() {
            try {
                return JsonMapper.shared().readTree(text);
            } catch (JacksonException e) {
                throw new Exit(Exit.UNAVAILABLE, "The reply is not Stackgate's. Check the service's address.");
            }
        }
    }

    public Connection(Shell shell, String url, Supplier<String> token, Optional<String> project) {
        if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
            throw new Exit(
                    Exit.USAGE,
                    "The service's address must be a URL such as https://stackgate.example.com, without a login.");
        }
        this.shell = shell;
        this.url = url.replaceFirst("/+$", "");
        this.token = token;
        this.project = project;
    }

    /** A saved token goes only to the service that it was saved for. */
    public static Connection of(Shell shell, @Nullable String project) {
        Optional<String> given = shell.variable("STACKGATE_URL").map(url -> url.replaceFirst("/+$", ""));
        Optional<SavedLogin> saved = SavedLogin.read(shell)
                .filter(login -> given.isEmpty() || given.get().equals(login.url()));
        String url = given.or(() -> saved.map(SavedLogin::url))
                .orElseThrow(() -> new Exit(
                        Exit.USAGE, "No service is known. Run 'stackgate login <url>', or set STACKGATE_URL."));
        Supplier<String> token = () -> shell.variable("STACKGATE_TOKEN")
                .or(() -> saved.map(SavedLogin::token))
                .or(() -> jobToken(shell, url))
                .orElseThrow(
                        () -> new Exit(
                                Exit.NOT_ALLOWED,
                                "There is no token for " + url
                                        + ". Run 'stackgate login', set STACKGATE_TOKEN, or give a GitHub job 'id-token: write'."));
        return new Connection(
                shell,
                url,
                token,
                Optional.ofNullable(project)
                        .or(() -> shell.variable("STACKGATE_PROJECT"))
                        .or(() -> saved.map(SavedLogin::project).filter(name -> !name.isEmpty())));
    }

    /** GitHub's tokens last only minutes, so each call gets its own. */
    private static Optional<String> jobToken(Shell shell, String audience) {
        return shell.variable("ACTIONS_ID_TOKEN_REQUEST_URL").map(issuer -> {
            try {
                HttpURLConnection call = open(
                        issuer + (issuer.contains("?") ? "&" : "?") + "audience=" + URLEncoder.encode(audience, UTF_8),
                        shell.variable("ACTIONS_ID_TOKEN_REQUEST_TOKEN").orElse(""));
                return Nodes.text(new Reply(new String(call.getInputStream().readAllBytes(), UTF_8), Optional.empty())
                        .json()
                        .path("value"));
            } catch (IOException e) {
                throw new Exit(
                        Exit.UNAVAILABLE,
                        "The job's identity token could not be got ("
                                + e.getClass().getSimpleName() + "). Run the job again.");
            }
        });
    }

    public String url() {
        return url;
    }

    /** Without one that is named, it is the only one that the caller can see. */
    public String project() {
        if (project.isEmpty()) {
            List<String> all = projects();
            if (all.size() != 1) {
                throw new Exit(
                        Exit.USAGE,
                        "Name the project with --project or STACKGATE_PROJECT. "
                                + (all.isEmpty()
                                        ? "You have a role in none."
                                        : "Choose from: " + Wording.list(all) + "."));
            }
            project = Optional.of(all.get(0));
        }
        return project.get();
    }

    public List<String> projects() {
        return json(Request.get("/api/v1/projects"))
                .path("items")
                .valueStream()
                .map(item -> Nodes.text(item.path("name")))
                .toList();
    }

    public JsonNode json(Request request) {
        return send(request, JSON).json();
    }

    /** Each page in turn, asked for when it is reached. */
    public Stream<Reply> pages(Request first, String accept) {
        return Stream.iterate(
                        Optional.of(send(first, accept)),
                        Optional::isPresent,
                        last -> last.orElseThrow().next.map(next -> send(next, accept)))
                .map(Optional::orElseThrow);
    }

    /** A service that is busy has written nothing, and is asked again when it says. */
    public Reply send(Request request, String accept) {
        String address = url
                + (request.target().startsWith("/")
                        ? ""
                        : Request.get("/api/v1/projects/%s/", project()).target())
                + request.target();
        try {
            for (int tried = 1; ; tried++) {
                HttpURLConnection call = open(address, token.get());
                call.setRequestMethod(request.method());
                call.setRequestProperty("Accept", accept);
                Request.Body body = request.body();
                if (body != null) {
                    call.setDoOutput(true);
                    call.setRequestProperty("Content-Type", body.type());
                    call.getOutputStream().write(body.bytes());
                }
                int status = call.getResponseCode();
                InputStream content = status < 400
                        ? call.getInputStream()
                        : requireNonNullElse(call.getErrorStream(), InputStream.nullInputStream());
                String text = new String(content.readAllBytes(), UTF_8);
                int pause = call.getHeaderFieldInt("Retry-After", Integer.MAX_VALUE);
                if (status / 100 == 2) {
                    return new Reply(
                            text,
                            NEXT.matcher(String.valueOf(call.getHeaderField("Link")))
                                    .results()
                                    .findFirst()
                                    .map(link -> new Request(
                                            "GET", request.target().split("\\?", 2)[0] + "?" + link.group(1), null)));
                } else if (status != 503 || !text.contains("\"busy\"") || pause > LONGEST_PAUSE || tried == TRIES) {
                    throw refusal(status, text);
                }
                shell.progress("The service is busy. Trying again in " + pause + " s.");
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(pause));
            }
        } catch (IOException e) {
            throw new Exit(
                    Exit.UNAVAILABLE,
                    url + " cannot be reached: " + e + ". Check the address. Repeating the command is safe.");
        }
    }

    private static HttpURLConnection open(String address, String bearer) throws IOException {
        if (!bearer.matches("\\p{Graph}*")) {
            throw new Exit(Exit.USAGE, "The token has a blank or a character that no token has. Copy it again.");
        }
        HttpURLConnection call = (HttpURLConnection) URI.create(address).toURL().openConnection();
        call.setInstanceFollowRedirects(false);
        call.setConnectTimeout(15_000);
        call.setReadTimeout(600_000);
        call.setRequestProperty("Authorization", "Bearer " + bearer);
        return call;
    }

    /** Each fault on a line of its own, as compilers print them. */
    private Exit refusal(int status, String text) {
        int code = status == 401 || status == 403
                ? Exit.NOT_ALLOWED
                : status >= 500 || status < 400 ? Exit.UNAVAILABLE : Exit.REFUSED;
        if (!text.startsWith("{\"type\":\"urn:stackgate:")) {
            return new Exit(
                    code == Exit.REFUSED ? Exit.UNAVAILABLE : code,
                    url + " answered " + status + ", and not as Stackgate does. Check the address.");
        }
        JsonNode problem = new Reply(text, Optional.empty()).json();
        List<String> faults =
                problem.path("errors").valueStream().map(Connection::fault).toList();
        String detail = Nodes.text(problem.path("detail"));
        Stream<String> lines = faults.isEmpty() || !detail.startsWith(faults.get(0))
                ? Stream.concat(Stream.of(detail), faults.stream().filter(fault -> !detail.contains(fault)))
                : faults.size() == 1 || faults.stream().allMatch(detail::contains)
                        ? Stream.of(detail)
                        : faults.stream();
        return new Exit(code, lines.map(FlagNames::in).collect(joining("\n")), Nodes.text(problem.path("code")));
    }

    private static String fault(JsonNode fault) {
        return new Fault(
                        fault.path("file").stringValue(null),
                        fault.path("line").isInt() ? fault.get("line").intValue() : null,
                        null,
                        null,
                        Nodes.text(fault.path("message")))
                .toString();
    }
}
