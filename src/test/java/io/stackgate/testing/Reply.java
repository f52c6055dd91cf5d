package io.stackgate.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP reply, with the assertions that most tests make of one. */
public record Reply(int status, String text, java.net.http.HttpHeaders headers) {

    public JsonNode json() {
        return JsonMapper.shared().readTree(text);
    }

    public String at(String pointer) {
        return json().at(pointer).asString("");
    }

    /** One value of each item of a list. */
    public List<String> each(String list, String pointer) {
        return json().at(list)
                .valueStream()
                .map(item -> item.at(pointer).asString(""))
                .toList();
    }

    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    public String revision() {
        return at("/revision");
    }

    public Reply is(int expected) {
        assertThat(status).as(text).isEqualTo(expected);
        return this;
    }

    public Reply ok() {
        return is(200);
    }

    public Reply committed() {
        return outcome(200, "committed");
    }

    public Reply unchanged() {
        return outcome(200, "unchanged");
    }

    public Reply proposed() {
        return outcome(202, "proposed");
    }

    /** A problem of this status whose detail or faults hold each of the words. */
    public Reply refused(int expected, String... words) {
        is(expected);
        assertThat(header("Content-Type")).startsWith("application/problem+json");
        String said = at("/detail") + each("/errors", "/file") + each("/errors", "/message");
        Arrays.stream(words).forEach(word -> assertThat(said).contains(word));
        return this;
    }

    private Reply outcome(int expectedStatus, String expected) {
        assertThat(is(expectedStatus).at("/outcome")).as(text).isEqualTo(expected);
        return this;
    }
}
