package io.stackgate.kinds.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.CheckContext;
import io.stackgate.kinds.effect.CheckKind;
import io.stackgate.kinds.effect.CheckVerdict;
import io.stackgate.model.app.Check;
import io.stackgate.outside.transfer.ListedHttp;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Samples a query for as long as it is to hold. What is not measured has not held. */
@Component
final class PrometheusCheck implements CheckKind<Check.Prometheus> {
    private static final int TRIES = 3;

    /** {@code value} is as Prometheus writes it, which may be NaN or +Inf. */
    private record Sample(String series, String value) {
        double number() {
            return Double.parseDouble(value.replace("Inf", "Infinity"));
        }
    }

    @Override
    public Class<Check.Prometheus> method() {
        return Check.Prometheus.class;
    }

    @Override
    public CheckVerdict run(Check.Prometheus method, CheckContext context) {
        Duration length = method.duration().length();
        Duration interval = Duration.ofMillis(Math.max(500, Math.min(15_000, length.toMillis() / 20)));
        String server = method.server().replaceFirst("/+$", "");
        String query = URLEncoder.encode(context.fill(method.query()), UTF_8);
        String link = server + "/graph?g0.tab=0&g0.expr=" + query;
        DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
        StringBuilder log = new StringBuilder();
        while (true) {
            Duration elapsed = context.elapsed();
            String when = "After " + elapsed.toSeconds() + " s ";
            List<Sample> samples;
            try {
                samples = sample(server + "/api/v1/query?query=" + query, context, interval);
            } catch (IOException e) {
                return new CheckVerdict(
                        false, when + "Prometheus did not answer: " + e.getMessage(), link, log.toString());
            }
            log.append(when)
                    .append(Wording.list(samples.stream().map(Sample::value).toList()))
                    .append('\n');
            Optional<String> breach = samples.isEmpty()
                    ? Optional.of("the query had no data.")
                    : samples.stream()
                            .flatMap(sample -> breach(sample, method).stream())
                            .findFirst();
            if (breach.isPresent()) {
                return new CheckVerdict(false, when + breach.get(), link, log.toString());
            }
            samples.forEach(sample -> seen.accept(sample.number()));
            if (elapsed.compareTo(length) >= 0) {
                return new CheckVerdict(
                        true,
                        "For %s, %s lay between %s and %s."
                                .formatted(
                                        method.duration(),
                                        Wording.count(seen.getCount(), "sample"),
                                        plain(seen.getMin()),
                                        plain(seen.getMax())),
                        link,
                        log.toString());
            }
            context.pause(interval);
        }
    }

    private static Optional<String> breach(Sample sample, Check.Prometheus bounds) {
        String was = sample.series + " was " + sample.value;
        if (Double.isNaN(sample.number())) {
            return Optional.of(was + ", which is no data.");
        } else if (bounds.min() != null && sample.number() < bounds.min()) {
            return Optional.of(was + ", below the minimum of " + plain(bounds.min()) + ".");
        }
        return bounds.max() != null && sample.number() > bounds.max()
                ? Optional.of(was + ", above the maximum of " + plain(bounds.max()) + ".")
                : Optional.empty();
    }

    private static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }

    /** One lost request is no reason to fail a Release. */
    private static List<Sample> sample(String url, CheckContext context, Duration pause) throws IOException {
        for (int tried = 1; ; tried++) {
            try {
                ListedHttp.Answer answer = context.http().get(url);
                if (answer.status() >= 500 || answer.status() == 429) {
                    throw new IOException("its status was " + answer.status() + ".");
                }
                return read(answer);
            } catch (IOException e) {
                if (tried == TRIES) {
                    throw e;
                }
                context.pause(pause);
            }
        }
    }

    private static List<Sample> read(ListedHttp.Answer answer) {
        if (!answer.whole()) {
            throw Problem.invalid("The query's result is larger than 1 MiB. Aggregate it, as with max().");
        }
        JsonNode reply;
        try {
            reply = JsonMapper.shared().readTree(answer.body());
        } catch (JacksonException e) {
            reply = MissingNode.getInstance();
        }
        JsonNode result = reply.at("/data/result");
        return switch (Nodes.text(reply.at("/data/resultType"))) {
            case "scalar" -> List.of(sampleOf(Nodes.object(), result));
            case "vector" ->
                result.valueStream()
                        .map(series -> sampleOf(series.path("metric"), series.path("value")))
                        .toList();
            case "matrix" ->
                result.valueStream()
                        .flatMap(series -> series.path("values")
                                .valueStream()
                                .map(value -> sampleOf(series.path("metric"), value)))
                        .toList();
            default ->
                throw Problem.invalid(
                        reply.has("error")
                                ? "Prometheus refuses the query: " + Wording.quote(Nodes.text(reply.path("error")))
                                        + ". Correct it."
                                : "The server answered " + answer.status()
                                        + " without samples. Check its address and its authorization.");
        };
    }

    private static Sample sampleOf(JsonNode labels, JsonNode point) {
        String value = Nodes.text(point.path(1));
        if (!value.matches("NaN|[+-]?(?:Inf|\\d+(?:\\.\\d+)?(?:e[+-]?\\d+)?)")) {
            throw Problem.invalid("The query gives something that is no number, such as a histogram. Correct it.");
        }
        String named = labels.propertyStream()
                .filter(label -> !label.getKey().equals("__name__"))
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(joining(", ", "{", "}"));
        return new Sample(named.equals("{}") ? "the value" : Wording.cut(named, 300), value);
    }
}
