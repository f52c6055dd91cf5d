package io.stackgate.kinds.checks;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.CheckContext;
import io.stackgate.kinds.effect.CheckKind;
import io.stackgate.kinds.effect.CheckVerdict;
import io.stackgate.model.app.Check;
import io.stackgate.outside.transfer.ListedHttp;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Asks a URL until it answers as it should, since a Release may take a while to be live. */
@Component
final class HttpCheck implements CheckKind<Check.Http> {
    private static final int EXCERPT = 200;

    /** A server that is down or failing does not show that the text is absent. */
    private record Finding(CheckVerdict verdict, boolean absent) {}

    @Override
    public Class<Check.Http> method() {
        return Check.Http.class;
    }

    @Override
    public CheckVerdict run(Check.Http method, CheckContext context) {
        boolean wasAbsent = false;
        for (int asked = 0; ; asked++) {
            Finding found = ask(method, context);
            CheckVerdict verdict = found.verdict();
            wasAbsent |= found.absent();
            if (verdict.passed() && !wasAbsent && context.tagMayBeOlder()) {
                throw Problem.invalid(
                        "The tag was there at once, and no earlier Release has been seen live, so an older version may have it too. Once you have seen the Release live, rerun this check with assumeLive=true.");
            } else if (verdict.passed()
                    || context.elapsed().compareTo(method.timeout().length()) >= 0) {
                return verdict;
            }
            context.pause(Duration.ofMillis(250L << Math.min(asked, 4)));
        }
    }

    private static Finding ask(Check.Http method, CheckContext context) {
        String url = context.fill(method.url());
        String late = "After " + method.timeout() + " it still ";
        ListedHttp.Answer answer;
        try {
            answer = context.http().get(url);
        } catch (IOException e) {
            return new Finding(new CheckVerdict(false, late + "did not answer: " + e.getMessage(), url, ""), false);
        }
        String wanted = method.contains();
        if (answer.status() / 100 != 2) {
            return new Finding(
                    new CheckVerdict(false, late + "answered " + answer.status() + ".", url, ""),
                    answer.status() == 404);
        } else if (wanted == null
                || patternOf(wanted, context).matcher(answer.body()).find()) {
            return new Finding(
                    new CheckVerdict(
                            true,
                            "It answered " + answer.status()
                                    + (wanted == null ? "" : " with " + Wording.quote(context.fill(wanted))) + ".",
                            url,
                            ""),
                    false);
        } else if (!answer.whole()) {
            throw Problem.invalid(
                    "The reply is larger than 1 MiB, and was not searched to its end. Name a smaller page.");
        }
        // What needs a login is not for all who can read the repository.
        return new Finding(
                new CheckVerdict(
                        false,
                        late + "answered without " + Wording.quote(context.fill(wanted)) + ".",
                        url,
                        answer.open() ? Wording.cut(answer.body(), EXCERPT) : ""),
                true);
    }

    /** The tag 1.1 is not found in 1.10, 11.1 or 1.1-rc1. */
    private static Pattern patternOf(String wanted, CheckContext context) {
        return Pattern.compile((wanted.startsWith(Check.TAG) ? "(?<!\\d|\\d\\.)" : "")
                + Pattern.quote(context.fill(wanted))
                + (wanted.endsWith(Check.TAG) ? "(?![.-]?\\w)" : ""));
    }
}
