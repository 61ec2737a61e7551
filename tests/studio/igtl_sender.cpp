// An OpenIGTLink server on loopback, built on the reference library, which does what each line of its input says and
// prints the forces that come back. It first prints its port.
#include <arpa/inet.h>
#include <igtlMessageHeader.h>
#include <igtlPositionMessage.h>
#include <igtlSensorMessage.h>
#include <igtlStringMessage.h>
#include <igtlTrackingDataMessage.h>
#include <igtlTransformMessage.h>
#include <igtlUnit.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <string>

static bool print_force(int peer) {
    igtl::MessageHeader::Pointer header = igtl::MessageHeader::New();
    header->InitPack();
    if (recv(peer, header->GetPackPointer(), header->GetPackSize(), MSG_WAITALL) != header->GetPackSize()) return false;
    header->Unpack();
    igtl::SensorMessage::Pointer sensor = igtl::SensorMessage::New();
    sensor->SetMessageHeader(header);
    sensor->AllocatePack();
    recv(peer, sensor->GetPackBodyPointer(), sensor->GetPackBodySize(), MSG_WAITALL);
    igtl::Unit::Pointer newton = igtl::Unit::New();
    newton->Append(igtl::Unit::SI_DERIVED_NEWTON, 1);
    const bool is_sound = sensor->Unpack(1) & igtl::MessageHeader::UNPACK_BODY;
    if (is_sound && sensor->GetLength() == 3 && sensor->GetUnit() == newton->Pack())
        printf("force %s %g %g %g\n", header->GetDeviceName(), sensor->GetValue(0), sensor->GetValue(1),
               sensor->GetValue(2));
    else
        puts("unsound");
    return true;
}

// Each pose is turned a quarter about y.
static igtl::MessageBase::Pointer make_message(const std::string &kind, const char *name, const float at[3]) {
    igtl::Matrix4x4 matrix = {{0, 0, 1, at[0]}, {0, 1, 0, at[1]}, {-1, 0, 0, at[2]}, {0, 0, 0, 1}};
    if (kind == "position") {
        igtl::PositionMessage::Pointer message = igtl::PositionMessage::New();
        message->SetPosition(at);
        message->SetQuaternion(0, 0.70710678F, 0, 0.70710678F);
        return message.GetPointer();
    }
    if (kind == "tdata") {
        igtl::TrackingDataMessage::Pointer message = igtl::TrackingDataMessage::New();
        igtl::TrackingDataElement::Pointer element = igtl::TrackingDataElement::New();
        element->SetName(name);
        element->SetMatrix(matrix);
        message->AddTrackingDataElement(element);
        return message.GetPointer();
    }
    if (kind == "close" || kind == "open") {
        igtl::StringMessage::Pointer message = igtl::StringMessage::New();
        message->SetString(kind.c_str());
        return message.GetPointer();
    }
    igtl::TransformMessage::Pointer message = igtl::TransformMessage::New();
    if (kind == "lost") igtl::IdentityMatrix(matrix);
    message->SetMatrix(matrix);
    return message.GetPointer();
}

// Returns false if the connection is to be dropped.
static bool obey(int peer, const char *line) {
    char kind[16], name[21];
    float at[3] = {0, 0, 0};
    sscanf(line, "%15s %20s %f %f %f", kind, name, at, at + 1, at + 2);
    igtl::MessageBase::Pointer message = make_message(kind, name, at);
    message->SetDeviceName(name);
    message->Pack();
    const bool drops = std::string(kind) == "drop";
    if (std::string(kind) == "corrupt") static_cast<char *>(message->GetPackBodyPointer())[37] ^= 1;
    send(peer, message->GetPackPointer(), message->GetPackSize() - (drops ? 10 : 0), MSG_NOSIGNAL);
    return !drops;
}

int main() {
    setvbuf(stdin, nullptr, _IONBF, 0);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    const int server = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(server, reinterpret_cast<sockaddr *>(&address), size) != 0 || listen(server, 1) != 0) return 1;
    getsockname(server, reinterpret_cast<sockaddr *>(&address), &size);
    printf("%d\n", ntohs(address.sin_port));
    for (;;) {
        const int peer = accept(server, nullptr, nullptr);
        puts("connected");
        for (bool goes_on = true; goes_on;) {
            pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {peer, POLLIN, 0}};
            char line[128];
            poll(sources, 2, -1);
            if (sources[0].revents && !fgets(line, sizeof line, stdin)) return 0;
            goes_on = sources[0].revents ? obey(peer, line) : print_force(peer);
        }
        close(peer);
    }
}
