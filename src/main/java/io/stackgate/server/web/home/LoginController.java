package io.stackgate.server.web.home;

import io.stackgate.server.security.LoginOptions;
import io.stackgate.server.web.page.PageContext;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
record LoginController(LoginOptions options) {

    @GetMapping("/login")
    ModelAndView login(PageContext page) {
        return page.still("login", "Sign in").addObject("providers", options.providers());
    }
}
