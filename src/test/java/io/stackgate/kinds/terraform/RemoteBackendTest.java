package io.stackgate.kinds.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Documents;
import io.stackgate.testing.LocalAws;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.S3Client;

/** Runs OpenTofu with its state, and its lock, in a bucket of MinIO. */
class RemoteBackendTest {
    private static final String KEY = "shop/infra.tfstate";
    private static final String MODULE = """
            terraform {
              backend "s3" {
                use_path_style              = true
                use_lockfile                = true
                skip_credentials_validation = true
                skip_requesting_account_id  = true
                skip_metadata_api_check     = true
              }
            }
            variable "url" {}
            resource "terraform_data" "thing" {
              input = var.url
            }
            output "id" {
              value = terraform_data.thing.id
            }
            """;

    private final String bucket = "state-" + UUID.randomUUID();
    private S3Client s3;
    private TestProject shop;

    @BeforeEach
    void start() {
        String path = Programs.require("tofu").getParent() + ":/usr/bin:/bin";
        Map<String, String> variables = LocalAws.variablesWithMinio();
        s3 = LocalAws.clients(variables).s3();
        s3.createBucket(request -> request.bucket(bucket));
        variables.putAll(Map.of("PATH", path, "CHECKPOINT_DISABLE", "1", "AWS_EC2_METADATA_DISABLED", "true"));
        shop = Service.shared()
                .mirrored(Allowed.NOTHING.in("dev", Set.of("Terraform"), Set.of(), variables))
                .withShop();
        shop.commit("infra/main.tf", MODULE);
    }

    @Test
    void oneResourceIsCreatedChangedFromAnInstanceWithoutFilesAndDestroyed() {
        apply("http://one");
        Reply run = shop.run("dev", "converge", "clean");
        String id = shop.in("dev").get("receipts/infra").ok().at("/status/result/outputs/id");
        assertThat(id).isNotBlank();
        assertThat(state()).contains(id, "http://one");
        assertThat(shop.log(run)).doesNotContain(LocalAws.SECRET);

        shop.restartWithoutFiles();
        shop.run("dev", "verify", "clean");
        apply("http://two");
        shop.run("dev", "converge", "clean");
        assertThat(state()).contains(id, "http://two");
        assertThat(shop.git().show("gitopsctr/observed/dev", "units/infra.yaml"))
                .contains(id);

        shop.in("dev")
                .delete("units/infra?uid=" + shop.in("dev").get("units/infra").at("/metadata/uid"))
                .committed();
        shop.run("dev", "converge", "clean");
        assertThat(state()).doesNotContain("terraform_data");
        assertThat(shop.paths("dev")).doesNotContain("units/infra.yaml");
        assertThat(s3.listObjectsV2(request -> request.bucket(bucket)).contents())
                .as("no lock is left")
                .hasSize(1);
    }

    private String state() {
        return s3.getObjectAsBytes(request -> request.bucket(bucket).key(KEY)).asUtf8String();
    }

    private void apply(String url) {
        shop.apply(Documents.unit(
                        "Terraform",
                        "infra",
                        "{source: {path: infra}, terraform: {variables: {url: '%s'}, backend: {bucket: %s, key: %s}, observeOutputs: [id]}}"
                                .formatted(url, bucket, KEY)))
                .committed();
    }
}
