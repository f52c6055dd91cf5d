package io.stackgate.server.api.exchange;

/** The headers of a successful reply that a caller may need. */
public enum ReplyHeader {
    LOCATION("Location", "The URL of the Change or the Run."),
    LINK("Link", "The next page, as <URL>; rel=\"next\". The last page has none."),
    BLOB("Git-Blob", "The id of the document's blob, which a runner reports as unitBlob. A list has none."),
    REVISION("Git-Revision", "The candidate that is shown, which an approval names as its revision."),
    MIRROR_AGE(
            "Stackgate-Mirror-Age",
            "Seconds since the mirror was last known to match its remote. A hosted project has none.");

    public final String field;
    public final String description;

    ReplyHeader(String field, String description) {
        this.field = field;
        this.description = description;
    }
}
