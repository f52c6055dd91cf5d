server:
  address: 127.0.0.1
  shutdown: graceful
  # Room for a long list of file= options, or a comment in the query. Each request in flight holds a buffer of this size.
  max-http-request-header-size: 128KB
  servlet:
    session:
      tracking-modes: cookie
      cookie:
        name: stackgate-session
        http-only: true
        # Strict would hold the cookie back when an OpenID Connect provider sends the browser back.
        same-site: lax
  tomcat:
    use-relative-redirects: true
    max-part-count: 1000
    max-swallow-size: 64MB
    # One project gets 45 in 100 of the threads, which leaves room for a full write queue.
    threads:
      max: 300
    max-connections: 1000
    processor-cache: 64

spring:
  application:
    name: stackgate
  main:
    banner-mode: "off"
  mvc:
    formcontent:
      filter:
        enabled: false
    servlet:
      load-on-startup: 1
  task:
    scheduling:
      pool:
        size: 8
  servlet:
    multipart:
      max-file-size: 16MB
      max-request-size: 16MB
  thymeleaf:
    servlet:
      # A page is sent whole, so that a failure while rendering can still become an error page.
      produce-partial-output-while-processing: false

management:
  endpoint:
    health:
      probes:
        enabled: true
      # Anyone may ask for the status. Which projects there are is only for those who may read them all.
      show-details: when-authorized
      roles: MONITOR
  endpoints:
    web:
      exposure:
        include: health,prometheus
  health:
    diskspace:
      path: ${stackgate.data-dir:.stackgate}
  observations:
    enable:
      # A series for each security filter tells an operator nothing, and every request would pay for it.
      spring.security: false

springdoc:
  writer-with-order-by-keys: true
  default-produces-media-type: application/json
  override-with-generic-response: false
  api-docs:
    enabled: true
  swagger-ui:
    enabled: true
    disable-swagger-default-url: true
    display-operation-id: true

logging:
  pattern:
    correlation: "%replace([%X{requestId}] ){'\\[\\] ',''}"
  level:
    root: warn
    io.stackgate: info
    # It would repeat a refused request's text, which may hold a secret.
    org.springframework.web.servlet.mvc.method.annotation.ExceptionHandlerExceptionResolver: error
    org.springframework.web.servlet.PageNotFound: error
    org.apache.coyote: error
    # These would put a chain of bean names in front of the report of why the start failed.
    org.springframework.boot.tomcat.servlet.DeferredServletContainerInitializers: "off"
    org.springframework.boot.web.server.servlet.context: error
