package io.stackgate.project.settings;

/** A setting with which the service cannot start. Its value is left out, since it may hold a credential. */
public final class BadSetting extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadSetting(String setting, String advice) {
        super("The setting " + setting + " cannot be used. " + advice);
    }
}
