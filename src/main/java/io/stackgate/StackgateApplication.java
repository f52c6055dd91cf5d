package io.stackgate;

import io.stackgate.cli.Cli;
import io.stackgate.cli.shell.Shell;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.Drivers;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.settings.LimitSettings;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts the service or, given a command, the command line. */
@SpringBootApplication(exclude = UserDetailsServiceAutoConfiguration.class)
@ConfigurationPropertiesScan
@EnableScheduling
public class StackgateApplication {

    public static void main(String[] args) {
        if (Arrays.stream(args).allMatch(argument -> argument.matches("(?s)--(?!help$|version$).+"))) {
            SpringApplication.run(StackgateApplication.class, args);
        } else {
            System.exit(Cli.run(Shell.ofThisProcess(), args));
        }
    }

    @Bean
    Clock clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }

    @Bean
    SteadyClock steadyClock(Clock clock) {
        return SteadyClock.startingAt(clock.instant());
    }

    @Bean
    Drivers drivers(List<Driver<?>> installed, LimitSettings limits) {
        return new Drivers(
                installed, limits.ofARequest(), limits.documentCache().toBytes());
    }
}
