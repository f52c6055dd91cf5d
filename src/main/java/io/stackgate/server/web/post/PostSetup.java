package io.stackgate.server.web.post;

import io.stackgate.server.web.page.PageLinks;
import java.util.stream.Stream;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@Configuration
class PostSetup implements WebMvcConfigurer {
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        Stream.of(new RepeatedPosts(), new RedirectAfterPost())
                .forEach(
                        interceptor -> registry.addInterceptor(interceptor).addPathPatterns(PageLinks.PROJECT + "/**"));
    }
}
