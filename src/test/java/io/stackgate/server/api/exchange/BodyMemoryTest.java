package io.stackgate.server.api.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.AdmissionBudget;
import io.stackgate.project.settings.LimitSettings;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.util.unit.DataSize;

/** A request is in flight for as long as its filter chain runs, so one that is sent from there is concurrent. */
class BodyMemoryTest {
    private static final int MIB = 1 << 20;
    private static final DataSize SIZE = DataSize.ofMegabytes(28);
    private static final String APPLY = "/api/v1/projects/shop/environments/dev/apply";

    private final List<Exception> refusals = new ArrayList<>();
    private final BodyMemory filter = new BodyMemory(
            (request, response, handler, refusal) -> {
                refusals.add(refusal);
                return null;
            },
            new AdmissionBudget(new LimitSettings(1, SIZE, SIZE, SIZE, SIZE, SIZE)));

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLargeBodyIsRefusedWhileOthersFillTheBudget(boolean declared) {
        during(request(APPLY, 2 * MIB, declared), () -> {
            send(request(APPLY, MIB / 2, declared));
            assertThat(catchThrowableOfType(Problem.class, () -> send(request(APPLY, MIB, declared)))
                            .code())
                    .isEqualTo(ErrorCode.BUSY);
        });
        during(request(APPLY, MIB, declared), () -> send(request(APPLY, MIB, declared)));
    }

    @Test
    void theLargestBodyIsLetInWhenAloneAndKeepsNoSmallOneOut() {
        during(request(APPLY, Limits.AUTHORED.bytes(), true), () -> send(request(APPLY, AdmissionBudget.SMALL, true)));
        assertThatThrownBy(() -> send(request(APPLY, Limits.AUTHORED.bytes() + 1, false)))
                .hasMessageContaining("limit of 16 MiB");
    }

    @Test
    void formsWhichAnyoneCanSendHaveABudgetOfTheirOwn() throws Exception {
        filter.doFilter(request("/login", 2 * MIB, true), new MockHttpServletResponse(), (request, response) -> {
            send(request(APPLY, 2 * MIB, true));
            send(request("/login", 100, true));
            assertThat(refusals).isEmpty();
            send(request("/login", MIB, true));
        });
        assertThat(refusals).singleElement().asString().contains("Too many large requests");
    }

    private void send(HttpServletRequest request) {
        during(request, () -> {});
    }

    private void during(HttpServletRequest request, Runnable meanwhile) {
        try {
            filter.doFilter(request, new MockHttpServletResponse(), (passed, response) -> {
                assertThat(RequestBodies.files(request)).hasSize(1);
                meanwhile.run();
            });
        } catch (IOException | ServletException e) {
            throw new AssertionError(e);
        }
    }

    private static HttpServletRequest request(String path, int size, boolean declared) {
        MockHttpServletRequest request = new MockHttpServletRequest("POST", path) {
            @Override
            public long getContentLengthLong() {
                return declared ? size : -1;
            }
        };
        request.setContentType("application/x-www-form-urlencoded");
        request.setContent(new byte[size]);
        return request;
    }
}
