package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.kinds.kubernetes.ComponentUnit;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Both kinds of this package are delivered by the same code. */
@Configuration
class Reconcilers {

    @Bean
    KubernetesReconciler kubernetesReconciler() {
        return new KubernetesReconciler(KubernetesManifests.KIND);
    }

    @Bean
    KubernetesReconciler componentReconciler() {
        return new KubernetesReconciler(ComponentUnit.KIND);
    }
}
