package io.stackgate.server.api.exchange;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.MediaType;
import org.springframework.web.accept.HeaderContentNegotiationStrategy;
import org.springframework.web.multipart.MultipartResolver;
import org.springframework.web.multipart.support.StandardServletMultipartResolver;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Where the framework's defaults do not fit the API. */
@Configuration
class WebSetup implements WebMvcConfigurer {

    /** Lets a query spell a choice as replies do, such as {@code state=open}. */
    @Override
    public void addFormatters(FormatterRegistry registry) {
        ApplicationConversionService.addApplicationConverters(registry);
    }

    /** A reply that has no form that is accepted comes as JSON. A 406 would hide that a write has happened. */
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        HeaderContentNegotiationStrategy accepted = new HeaderContentNegotiationStrategy();
        negotiation.strategies(List.of(request -> Stream.concat(
                        accepted.resolveMediaTypes(request).stream(),
                        Stream.of(MediaType.parseMediaType("application/json;q=0.001")))
                .toList()));
    }

    /** Uploads are read as plain parts. Spring's resolver would take a part named file for the option of that name. */
    @Bean
    MultipartResolver multipartResolver() {
        return new StandardServletMultipartResolver() {
            @Override
            public boolean isMultipart(HttpServletRequest request) {
                return false;
            }
        };
    }

    /** A generated client escapes the slash in an address such as shop/web. */
    @Bean
    TomcatConnectorCustomizer escapedSlashes() {
        return connector -> connector.setEncodedSolidusHandling("decode");
    }

    /** It is added after Spring Boot's own valve, and so gets to report first. */
    @Bean
    WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> unparsedRequests() {
        return factory -> factory.addContextCustomizers(
                context -> context.getParent().getPipeline().addValve(new UnparsedRequestValve()));
    }
}
