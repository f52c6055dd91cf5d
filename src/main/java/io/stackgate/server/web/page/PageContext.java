package io.stackgate.server.web.page;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.MirrorFreshness;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.Page;
import io.stackgate.query.PromotionOrder;
import io.stackgate.server.http.Requests;
import io.stackgate.server.security.Draft;
import io.stackgate.workflow.write.Rules;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.view.RedirectView;
import org.springframework.web.util.UriComponentsBuilder;

/** One request for a page: who asks, about which project and environment, and the frame around the answer. */
public final class PageContext {
    public static final int PAGE_SIZE = 40;

    /** The environments that the navigation has room for. The pipeline shows them all. */
    private static final int TABS = 8;

    private final HttpServletRequest request;
    private final Projects projects;
    private final Rules rules;
    private final Instant now;
    private final PageLinks links;
    private final FormValues typed;
    private @Nullable Snapshot snapshot;
    private @Nullable String version;

    PageContext(HttpServletRequest request, Projects projects, Rules rules, Instant now) {
        this.rules = rules;
        this.request = request;
        this.projects = projects;
        this.now = now;
        typed = new FormValues(request);
        links = new PageLinks(
                request.getContextPath(),
                Requests.pathVariable(request, "project"),
                Requests.pathVariable(request, "env"));
    }

    public Caller caller() {
        return Requests.caller();
    }

    public Rules rules() {
        return rules;
    }

    public PageLinks links() {
        return links;
    }

    public FormValues typed() {
        return typed;
    }

    public TemplateFormats words() {
        return new TemplateFormats(now);
    }

    public Project project() {
        return projects.get(links.projectName(), caller());
    }

    public Snapshot snapshot() {
        if (snapshot == null) {
            snapshot = project().recent();
            watch(snapshot.refs().branches(""));
        }
        return snapshot;
    }

    public EnvironmentState environment() {
        return snapshot().environment(links.environmentName());
    }

    /** The environment at the revisions that the query names, and otherwise as it is. */
    public EnvironmentState lookingBack() {
        return environment().lookingBack(parameter("desiredRevision"), parameter("observedRevision"));
    }

    /** Another page, looking back as far as this one does. */
    public String atSameRevisions(String url) {
        return PageLinks.with(
                PageLinks.with(url, "desiredRevision", parameter("desiredRevision")),
                "observedRevision",
                parameter("observedRevision"));
    }

    /** Names all that the page depends on, and ends the request if the browser shows that already. */
    public void watch(Object state) {
        version = LiveRefresh.versionOf(
                List.of(state, freshness().flatMap(MirrorFreshness::trouble).isEmpty()), now);
        if (version.equals(request.getHeader(LiveRefresh.HEADER))) {
            throw new LiveRefresh.Unchanged();
        }
    }

    /** Null if it is missing, or if a form has sent it empty. */
    @Nullable
    public String parameter(String name) {
        return typed.get(name);
    }

    /** A parameter that goes into a commit's message. */
    @Nullable
    public String message(String name) {
        String text = parameter(name);
        if (text != null && text.length() > CommitMessage.LONGEST_BODY) {
            throw Problem.badRequest(
                    "A " + name + " may have up to " + CommitMessage.LONGEST_BODY + " characters. Shorten it.");
        }
        return text;
    }

    /** Each line of each of its values. */
    public List<String> parameters(String name) {
        return typed.lines(name);
    }

    /** Whether htmx asks, for a part of a page. */
    boolean isPartial() {
        return request.getHeader("HX-Request") != null;
    }

    /** This page's address with one parameter changed, or with null removed. */
    public String here(String name, @Nullable Object value) {
        return PageLinks.with(hereWithout(name), name, value);
    }

    /** What a form has sent is no part of the address. */
    String hereWithout(String... names) {
        UriComponentsBuilder url = UriComponentsBuilder.fromPath(request.getRequestURI())
                .query(request.getQueryString())
                .replaceQueryParam(Draft.PARAMETER);
        Stream.of(names).forEach(url::replaceQueryParam);
        return url.build().toUriString();
    }

    public Pager pager(Page<?> page) {
        return pager("after", page);
    }

    /** For a second list on one page. */
    public Pager pager(String cursor, Page<?> page) {
        return Pager.of(this, cursor, page.next());
    }

    /** A page that updates itself. The parents are those between its environment, or project, and itself. */
    public ModelAndView live(String template, String title, PageLayout.Link... parents) {
        return liveAt(hereWithout(), template, title, parents);
    }

    /** The page of a stored resource. */
    public ModelAndView resource(String template, ListedDocument listed) {
        return resource(template, listed.id()).addObject("document", Excerpt.of(listed, this));
    }

    public ModelAndView resource(String template, ResourceId id) {
        PageLayout.Link list = PageLayout.Link.to(
                id.family().title() + "s", links.below(id.family().plural()));
        return live(template, id.toString(), list)
                .addObject("id", id)
                .addObject("past", !atSameRevisions("").isEmpty())
                .addObject("lineage", atSameRevisions(links.below("lineage/" + id.address())));
    }

    /** The same, updating itself from another address. */
    public ModelAndView liveAt(String url, String template, String title, PageLayout.Link... parents) {
        return view(template, title, version == null ? null : new LiveRefresh(url, version), parents);
    }

    /** A page that stays as it is, such as a form. */
    public ModelAndView still(String template, String title, PageLayout.Link... parents) {
        return view(template, title, null, parents);
    }

    public static ModelAndView redirect(String url) {
        RedirectView view = new RedirectView(url, false, false, false);
        return new ModelAndView(view);
    }

    private ModelAndView view(String template, String title, @Nullable LiveRefresh pulse, PageLayout.Link... parents) {
        List<PageLayout.Link> trail = new ArrayList<>();
        if (!links.projectName().isEmpty()) {
            trail.add(PageLayout.Link.to(links.projectName(), links.project()));
        }
        if (!links.environmentName().isEmpty()) {
            Optional.ofNullable(snapshot)
                    .flatMap(read ->
                            new Faults().attempt(() -> EnvironmentGroups.ownerOf(read, links.environmentName())))
                    .flatMap(owner -> owner)
                    .ifPresent(fleet -> trail.add(PageLayout.Link.to(fleet.name(), links.fleet(fleet.name()))));
            trail.add(PageLayout.Link.to(links.environmentName(), links.environment()));
        }
        trail.addAll(List.of(parents));
        String user = Requests.signedIn().map(caller -> caller.person().name()).orElse(null);
        return new ModelAndView(template)
                .addObject("frame", new PageLayout(title, user, trail, sections(), pulse, outage()))
                .addObject("links", links)
                .addObject("typed", typed)
                .addObject("refusal", typed.refusal().map(Refusal::of).orElse(null))
                .addObject("ui", words());
    }

    private Optional<MirrorFreshness> freshness() {
        return Optional.ofNullable(snapshot)
                .map(read -> read.project().authority().freshness());
    }

    private PageLayout.@Nullable Outage outage() {
        return freshness()
                .flatMap(mirror -> mirror.trouble()
                        .map(cause ->
                                new PageLayout.Outage(now.minus(mirror.age().orElse(Duration.ZERO)), cause)))
                .orElse(null);
    }

    private List<PageLayout.Link> sections() {
        Snapshot read = snapshot;
        if (read == null) {
            return List.of();
        }
        String path = request.getRequestURI();
        List<PageLayout.Link> sections = new ArrayList<>();
        sections.add(new PageLayout.Link("Pipeline", links.project(), path.equals(links.project())));
        sections.add(new PageLayout.Link("Changes", links.changes(), path.startsWith(links.changes())));
        sections.add(new PageLayout.Link("Compositions", links.compositions(), path.startsWith(links.compositions())));
        sections.add(new PageLayout.Link("Fleets", links.fleets(), path.startsWith(links.fleets())));
        sections.add(new PageLayout.Link("Audit", links.project() + "/audit", path.equals(links.project() + "/audit")));
        sections.add(new PageLayout.Link("Health", links.health(), path.startsWith(links.health())));
        for (String name : new Faults().attempt(() -> tabs(read)).orElse(List.of())) {
            sections.add(new PageLayout.Link(name, links.in(name).environment(), name.equals(links.environmentName())));
        }
        return sections;
    }

    private List<String> tabs(Snapshot read) {
        Stream<String> current = PromotionOrder.of(read).stream().filter(links.environmentName()::equals);
        return Stream.concat(EnvironmentGroups.of(read).stream().limit(TABS), current)
                .distinct()
                .toList();
    }
}
