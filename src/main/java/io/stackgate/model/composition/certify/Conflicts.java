package io.stackgate.model.composition.certify;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.List;

/** Each object has one owner and one content. */
final class Conflicts {
    private Conflicts() {}

    static Certification.Result check(Composition composition) {
        return Certification.Result.of(
                "conflicts",
                ClusterObjects.ofMembers(composition.members()).claims().stream()
                        .filter(claims -> claims.size() > 1)
                        .map(Conflicts::judge),
                Wording.count(composition.objectCount(), "object") + " in "
                        + Wording.count(composition.members().size(), "component"));
    }

    private static Finding judge(List<ClusterObject> claims) {
        ClusterObject last = claims.get(claims.size() - 1);
        List<String> owners = ClusterObjects.owners(claims).stream()
                .map(ClusterObject::component)
                .distinct()
                .toList();
        if (owners.size() > 1) {
            return Finding.fail(
                    "claimed-twice",
                    last,
                    last.identity() + " is claimed by " + String.join(" and ", owners) + ".",
                    "Keep it in one component, and take it out of the others." + places(ClusterObjects.owners(claims)));
        }
        return claims.stream()
                        .allMatch(claim ->
                                claim.object().content().equals(last.object().content()))
                ? Finding.warn(
                        "identical-duplicate",
                        last,
                        "%s stands %d times, alike, in %s.".formatted(last.identity(), claims.size(), last.component()),
                        "It is delivered once. Remove the copies if you can." + places(claims))
                : Finding.fail(
                        "differing-duplicate",
                        last,
                        "%s stands %d times in %s, with different content."
                                .formatted(last.identity(), claims.size(), last.component()),
                        "Keep one." + places(claims));
    }

    private static String places(List<ClusterObject> claims) {
        return " It stands at "
                + Wording.list(
                        claims.stream().map(claim -> claim.object().place()).toList()) + ".";
    }
}
