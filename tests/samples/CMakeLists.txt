navbake_test(samples sample_meshes)
