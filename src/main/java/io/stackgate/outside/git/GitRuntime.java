package io.stackgate.outside.git;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryCache;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.storage.file.WindowCacheConfig;
import org.eclipse.jgit.transport.ReceiveCommand;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.FileUtils;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Sets JGit up for a server, and opens repositories under that setup. */
public final class GitRuntime {
    /** These stand in for the host's Git configuration, so they also hold for a remote that is a local path. */
    private static final String SETTINGS = """
            [core]
                fsyncObjectFiles = true
                fsyncRefFiles = true
                compression = 1
                bigFileThreshold = 1m
                logAllRefUpdates = false
            [gc]
                auto = 0
                autoPackLimit = 0
            [receive]
                autogc = false
            [http]
                followRedirects = false
            """;

    static {
        SystemReader.setInstance(new SystemReader.Delegate(SystemReader.getInstance()) {
            @Override
            public FileBasedConfig openUserConfig(Config parent, FS fs) {
                return fixed(parent, fs, SETTINGS);
            }

            @Override
            public FileBasedConfig openSystemConfig(Config parent, FS fs) {
                return fixed(parent, fs, "");
            }

            @Override
            public FileBasedConfig openJGitConfig(Config parent, FS fs) {
                return fixed(parent, fs, "");
            }
        });
        FS.FileStoreAttributes.setBackground(true);
        WindowCacheConfig cache = new WindowCacheConfig();
        cache.setPackedGitLimit(32 << 20);
        // Every project may be fetching at once. JGit cannot stream a tree, but this is one of 200,000 files.
        cache.setStreamFileThreshold(8 << 20);
        cache.install();
    }

    private GitRuntime() {}

    /** Opens the bare repository in a folder that this process has locked, and creates it if there is none. */
    static Repository open(Path folder) {
        try {
            // JGit can neither open nor complete a repository that a crash has left half made.
            Path unfinished = folder.resolveSibling(folder.getFileName() + ".unfinished");
            if (Files.exists(unfinished)) {
                FileUtils.delete(folder.toFile(), FileUtils.RECURSIVE | FileUtils.SKIP_MISSING);
            }
            Repository repository = new FileRepositoryBuilder()
                    .setGitDir(folder.toFile())
                    .setBare()
                    .build();
            if (Files.exists(folder.resolve("config"))) {
                removeStaleLocks(folder);
            } else {
                create(repository, unfinished);
            }
            return repository;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens somebody else's repository, bare or not. */
    public static Repository openExisting(Path folder) throws IOException {
        return RepositoryCache.FileKey.lenient(folder.toFile(), FS.DETECTED).open(true);
    }

    /** Moves branches, all or none and durably, and returns the commands that failed. A lost race and a held lock look alike. */
    public static List<ReceiveCommand> update(Repository repository, List<BranchChange> changes) {
        List<ReceiveCommand> commands =
                changes.stream().map(BranchChange::command).toList();
        try (RevWalk walk = new RevWalk(repository)) {
            repository
                    .getRefDatabase()
                    .newBatchUpdate()
                    .setAllowNonFastForwards(true)
                    .setAtomic(true)
                    .addCommand(commands)
                    .execute(walk, NullProgressMonitor.INSTANCE);
            // JGit syncs the file that it writes, but not the folder in which it then renames it.
            Path root = repository.getCommonDirectory().toPath();
            Path loose = root.resolve(changes.get(0).ref());
            ObjectFiles.sync(Files.exists(loose) ? requireNonNull(loose.getParent()) : root);
            return commands.stream()
                    .filter(command -> command.getResult() != ReceiveCommand.Result.OK)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void create(Repository repository, Path unfinished) throws IOException {
        Path folder = repository.getDirectory().toPath();
        if (Files.isDirectory(folder.resolve(Constants.OBJECTS))) {
            // It was not left half made, so it may hold data, and must never be marked for deletion.
            throw new IOException(folder + " has objects but no file config. Run 'git init --bare' in it.");
        }
        Path parent = Files.createDirectories(requireNonNull(folder.getParent()));
        Files.write(unfinished, new byte[0]);
        repository.create(true);
        repository.updateRef(Constants.HEAD).link(Constants.R_HEADS + Refs.MAIN);
        ObjectFiles.sync(folder.resolve("config"));
        ObjectFiles.sync(folder);
        Files.delete(unfinished);
        ObjectFiles.sync(parent);
    }

    /** No other process uses the folder, so a lock file in it was left by a crash. */
    private static void removeStaleLocks(Path folder) throws IOException {
        try (Stream<Path> top = Files.list(folder);
                Stream<Path> refs = Files.walk(folder.resolve("refs"))) {
            for (Path lock : Stream.concat(top, refs)
                    .filter(path -> path.toString().endsWith(".lock"))
                    .toList()) {
                Files.delete(lock);
            }
        }
    }

    /** JGit loads only what says that it is outdated, so the text is taken in here. */
    private static FileBasedConfig fixed(@Nullable Config parent, FS fs, String text) {
        FileBasedConfig config = new FileBasedConfig(parent, null, fs) {
            @Override
            public void load() {}

            @Override
            public void save() {}

            @Override
            public boolean isOutdated() {
                return false;
            }
        };
        try {
            config.fromText(text);
        } catch (ConfigInvalidException e) {
            throw new IllegalArgumentException(e);
        }
        return config;
    }
}
