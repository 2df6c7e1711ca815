/* The members of a workspace, for its reader and its writer. docs/formats.md describes them. */
#pragma once

#define WORKSPACE_INDEX "workspace.ini"
#define WORKSPACE_STEM "model"
#define WORKSPACE_EXTRAS "extras/"

/* Weight sets and lesions count from 1. */
#define WORKSPACE_GROUP "workspace"
#define WORKSPACE_SET_GROUP "weights %u"
#define WORKSPACE_LESION_GROUP "lesion %u"
#define WORKSPACE_SET_MEMBER "weights/%u/%s"
#define WORKSPACE_CHECKPOINT "epoch-%u.mat"
