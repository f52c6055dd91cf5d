package io.stackgate.model.driver;

import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a driver has to work with while it resolves one Unit. The spec that it is given has no references left. */
public interface ResolutionContext {

    Address address();

    /** The source at its exact commit, unless the Unit has none. */
    Optional<UnitSpec.Source> source();

    /** What the spec's references read, or null if it had none. */
    @Nullable
    ResolvedInputs inputs();

    /** The whole commit of a source. */
    Tree commit(UnitSpec.Source source);

    /** Hands the files of a bundle to {@code verify}, if the project may reach its registry. */
    <T> T bundle(String uri, Function<Map<String, byte[]>, T> verify);

    /** The third-party charts that the project may use. */
    AllowedCharts charts();

    AllowedRepositories repositories();

    RenderOptions options();

    /** The Unit as it is now in desired state, with its payload. */
    Optional<Driver.Resolved> previous();

    /** For faults in the spec. Pointers start at the spec. */
    Origin origin();

    /** Tells the caller of something that is allowed, but probably not meant. */
    void warn(String message);
}
