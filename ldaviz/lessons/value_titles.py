"""The live values that the editor lists, in groups and by what they are. The others can be typed."""

from ldaviz.text.i18n import mark

VALUE_TITLES = {
    mark("Your direction"): {
        "j": mark("Separation J"),
        "angle": mark("Angle"),
        "share_of_best": mark("J as a share of the best"),
        "angle_to_best": mark("Angle to the best direction"),
        "between": mark("Scatter between the classes"),
        "within": mark("Scatter within the classes"),
        "variance_share": mark("Share of variance"),
    },
    "LDA": {
        "j_ld1": mark("J along LD1"),
        "ld1_share": mark("LD1’s share of separation"),
        "ld2_share": mark("LD2’s share of separation"),
        "ld1": mark("LD1 as a vector"),
        "ld1_to_pc1": mark("Angle between LD1 and PC1"),
        "discriminants": mark("Number of discriminants"),
    },
    "PCA": {
        "j_pc1": mark("J along PC1"),
        "pc1_share": mark("PC1’s share of variance"),
        "two_pcs_share": mark("Share of variance in PC1 and PC2"),
        "pc1": mark("PC1 as a vector"),
        "pc1_top_feature": mark("PC1’s heaviest feature"),
    },
    mark("Accuracy"): {
        "accuracy": mark("Share of rows right, cross-validated"),
        "training_accuracy": mark("Accuracy on the fitted rows"),
        "test_accuracy": mark("Accuracy on the test set"),
        "qda_accuracy": mark("QDA’s accuracy"),
        "guessing": mark("Accuracy by guessing"),
    },
    mark("Data"): {
        "rows": mark("Number of rows"),
        "features": mark("Number of features"),
        "classes": mark("Number of classes"),
        "best_feature": mark("The best single feature"),
        "worst_feature": mark("The worst single feature"),
    },
}
